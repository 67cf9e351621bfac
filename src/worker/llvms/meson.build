# Finds the LLVMs to build workers for. `llvms` holds a dictionary for each, newest first.
supported_llvms = ['22', '21', '20', '19']
llvm_names = []
lld_names = ['ld.lld']
foreach major : supported_llvms
  llvm_names += f'llvm-config-@major@'
  lld_names += f'ld.lld-@major@'
endforeach

is_named = get_option('llvm_config') != []
llvms = []
llvm_majors = []
foreach name : is_named ? get_option('llvm_config') : llvm_names + 'llvm-config'
  llvm_config = find_program(name, required: is_named)
  if not llvm_config.found()
    continue
  endif

  llvm = {}
  foreach query : ['version', 'bindir', 'includedir', 'libdir', 'cppflags', 'has-rtti', 'assertion-mode']
    llvm += {query: run_command(llvm_config, '--' + query, check: true).stdout().strip()}
  endforeach
  parts = llvm['version'].split('.')
  major = parts[0]

  if not fs.is_file(llvm['includedir'] / 'llvm/IR/Module.h')
    assert(not is_named, f'The LLVM of @name@ has no headers. Is llvm-@major@-dev installed?')
    continue
  elif major in llvm_majors
    assert(not is_named, f'llvm_config names LLVM @major@ twice.')
    continue
  elif major not in supported_llvms
    if not is_named
      continue
    endif
    assert(major.to_int() > supported_llvms[0].to_int(), f'LLVM @major@ is too old.')
    warning(f'Phistep has not been tried with LLVM @major@.')
  endif

  # A build tree has two include folders, and assertions change the layout of classes.
  flags = llvm['assertion-mode'] == 'ON' ? [] : ['-DNDEBUG']
  foreach flag : llvm['cppflags'].split()
    flags += flag.startswith('-I') ? '-isystem' + flag.substring(2) : flag
  endforeach

  components = ['all-targets', 'codegen', 'debuginfodwarf', 'irreader', 'mirparser', 'passes']
  components += major.to_int() >= 22 ? 'plugins' : []
  libraries = {}
  foreach link : ['static', 'shared']
    answer = run_command(
      llvm_config, '--link-' + link, '--libs', '--system-libs', components,
      check: false,
    )
    if answer.returncode() == 0
      libraries += {link: ['-L' + llvm['libdir'], answer.stdout().split()]}
    endif
  endforeach

  # Any lld will do.
  lld = find_program(llvm['bindir'] / 'ld.lld', lld_names, required: false)
  link = get_option('llvm_link')
  if link == 'auto'
    link = 'static' in libraries and lld.found() ? 'static' : 'shared'
  endif
  assert(link in libraries, f'LLVM @major@ lacks @link@ libraries. Static ones also need lld.')
  assert(link == 'shared' or lld.found(), 'Linking LLVM statically needs lld.')

  llvm += {
    'major': major,
    'release': major + '.' + parts[1],
    'suffix': parts[2].startswith('0') ? parts[2].substring(1) : '', # as in 23.0.0git
    'c_args': flags,
    'cpp_args': [flags, '-fno-exceptions', llvm['has-rtti'] == 'YES' ? '-frtti' : '-fno-rtti'],
    'libraries': libraries,
    'link': link,
    'lld': lld,
  }
  newer = []
  older = []
  foreach other : llvms
    newer += other['major'].to_int() > major.to_int() ? [other] : []
    older += other['major'].to_int() < major.to_int() ? [other] : []
  endforeach
  llvms = newer + [llvm] + older
  llvm_majors += major
  summary(llvm['version'], link == 'static' ? 'static' : 'shared, with coarser steps', section: 'LLVM')
endforeach

assert(llvms != [], 'No LLVM of version 19 or later was found. Name one with -Dllvm_config=PATH.')
