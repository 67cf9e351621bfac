<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/phistep/Phistep">
    <file>clang-flags.ui</file>
    <file>compare-bar.ui</file>
    <file>declined-list.ui</file>
    <file>dominator-tree.ui</file>
    <file>editor.ui</file>
    <file>function-chooser.ui</file>
    <file>graph-view.ui</file>
    <file>inspector.ui</file>
    <file>lessons.ui</file>
    <file>menus.ui</file>
    <file>note-dialog.ui</file>
    <file>notices.ui</file>
    <file>pipeline-entry.ui</file>
    <file>preferences.ui</file>
    <file>shortcuts.ui</file>
    <file>sidebar.ui</file>
    <file>source-view.ui</file>
    <file>start-page.ui</file>
    <file>step-list.ui</file>
    <file>step-row.ui</file>
    <file>text-view.ui</file>
    <file>transport.ui</file>
    <file>verdict.ui</file>
    <file>walk-bar.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file>dark.css</file>
    <file alias="language-specs/phistep-llvm.lang">phistep-llvm.lang</file>
    <file alias="pick.ll">examples/pick.ll</file>
    <file alias="icons/scalable/apps/org.phistep.Phistep.svg">icons/org.phistep.Phistep.svg</file>
  </gresource>
</gresources>
