folders = []
foreach llvm : llvms
  folders += '"@0@": "@1@"'.format(llvm['major'], llvm['bindir'])
endforeach
configure_file(
  input: 'folders.json.in',
  output: 'folders.json',
  configuration: {'folders': ', '.join(folders)},
)
