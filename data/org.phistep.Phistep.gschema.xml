<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="phistep">
  <schema id="org.phistep.Phistep" path="/org/phistep/Phistep/">
    <key name="window-size" type="(ii)">
      <default>(1400, 860)</default>
      <summary>The size of the window when it is not maximized</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="default"/>
        <choice value="force-light"/>
        <choice value="force-dark"/>
      </choices>
      <default>'default'</default>
      <summary>The light or dark style</summary>
    </key>
    <key name="font" type="s">
      <default>''</default>
      <summary>The font of IR as Pango describes it, or empty for the default</summary>
    </key>
    <key name="step-list" type="b">
      <default>true</default>
      <summary>Whether the step list is shown</summary>
    </key>
    <key name="source" type="b">
      <default>true</default>
      <summary>Whether the source is shown beside the graph</summary>
    </key>
    <key name="narrow-step-list" type="b">
      <default>false</default>
      <summary>Whether a narrow window shows the step list</summary>
    </key>
    <key name="narrow-source" type="b">
      <default>false</default>
      <summary>Whether a narrow window shows the source</summary>
    </key>
    <key name="skip-bookkeeping" type="b">
      <default>false</default>
      <summary>Whether stepping passes over bookkeeping</summary>
    </key>
    <key name="details" type="b">
      <default>false</default>
      <summary>Whether the graph shows attributes and metadata</summary>
    </key>
    <key name="mangled" type="b">
      <default>false</default>
      <summary>Whether the graph shows mangled names</summary>
    </key>
    <key name="near" type="b">
      <default>false</default>
      <summary>Whether the graph folds what is far from the change</summary>
    </key>
    <key name="timeout" type="u">
      <range min="1" max="86400"/>
      <default>60</default>
      <summary>Seconds that one pass may run</summary>
    </key>
    <key name="memory-limit" type="u">
      <range min="0" max="16777216"/>
      <default>0</default>
      <summary>MiB that LLVM may use, or 0 for half of the machine's</summary>
    </key>
    <key name="recent-files" type="a(ss)">
      <default>[]</default>
      <summary>The URI and the pipeline of each recent file, latest first</summary>
    </key>
  </schema>
</schemalist>
