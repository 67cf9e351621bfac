datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
test(
  'desktop-file',
  find_program('desktop-file-validate', required: false, disabler: true),
  args: desktop_file,
)

metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
test(
  'metainfo',
  find_program('appstreamcli', required: false, disabler: true),
  args: ['validate', '--no-net', '--explain', metainfo],
)

# The window reads its own compiled copy, under any prefix. The XML is for the gsettings tool.
schema = files(app_id + '.gschema.xml')
compile_schemas = find_program('glib-compile-schemas')
custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [compile_schemas, '--strict', '--targetdir=@OUTDIR@', meson.current_source_dir()],
  install: true,
  install_dir: datadir / meson.project_name(),
)
install_data(schema, install_dir: datadir / 'glib-2.0/schemas')
test('schema', compile_schemas, args: ['--strict', '--dry-run', meson.current_source_dir()])

install_data(
  'icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
i18n.merge_file(
  input: app_id + '.mime.xml',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)
install_data('examples/pick.ll', install_dir: datadir / meson.project_name() / 'examples')

subdir('lessons')
subdir('man')
