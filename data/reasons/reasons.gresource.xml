<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/phistep/reasons">
    <file>10-variables.ini</file>
    <file>20-control-flow.ini</file>
    <file>30-calls.ini</file>
    <file>40-loops.ini</file>
    <file>50-identities.ini</file>
    <file>60-redundancy.ini</file>
    <file>70-algebra.ini</file>
    <file>80-facts.ini</file>
    <file>90-clean-up.ini</file>
    <file>95-back-end.ini</file>
    <file>95-final-code.ini</file>
    <file>95-passes.ini</file>
    <file>95-registers.ini</file>
    <file>96-selection.ini</file>
    <file>97-global-isel.ini</file>
    <file>passes.ini</file>
  </gresource>
</gresources>
