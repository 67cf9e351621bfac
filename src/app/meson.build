# The parts without a widget, which the unit tests link too.
app_model_sources = files('camera.c', 'pipeline-text.c')

subdir('graph')

app_resources = gnome.compile_resources(
  'resources',
  meson.project_source_root() / 'ui/phistep.gresource.xml',
  source_dir: ['../../ui', '../../data'],
)

app = executable(
  'phistep',
  app_model_sources,
  app_graph_sources,
  app_resources,
  files(
    'application.c',
    'checks.c',
    'choices.c',
    'compare-bar.c',
    'dialogs.c',
    'figure.c',
    'function-chooser.c',
    'graph-view.c',
    'inspector.c',
    'job.c',
    'labels.c',
    'listing.c',
    'main.c',
    'marks.c',
    'notices.c',
    'pane.c',
    'pipeline-entry.c',
    'replay.c',
    'rows.c',
    'session-run.c',
    'session.c',
    'step-list.c',
    'step-model.c',
    'step-row.c',
    'step-search.c',
    'text-view.c',
    'timeline.c',
    'transport.c',
    'window-actions.c',
    'window-keys.c',
    'window.c',
    'words.c',
  ),
  c_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  dependencies: [
    engine_dep,
    scene_dep,
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  install: true,
  install_rpath: program_rpath,
)
