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

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('examples/pick.ll', install_dir: datadir / meson.project_name() / 'examples')

subdir('lessons')
subdir('man')
