project(
  'phistep',
  'c',
  'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=gnu11',
    'cpp_std=gnu++17',
    'buildtype=release',
    'warning_level=2',
  ],
)

app_id = 'org.phistep.Phistep'
gnome = import('gnome')
i18n = import('i18n')
fs = import('fs')
cc = meson.get_compiler('c')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wno-unused-parameter',
  language: ['c', 'cpp'],
)
add_project_arguments(
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wformat=2',
  '-Wno-missing-field-initializers',
  language: 'c',
)

subdir('src')
subdir('data')
subdir('po')
subdir('tests')
