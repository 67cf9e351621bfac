<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/phistep/scene">
    <file>player.css</file>
    <file>player.html</file>
    <file>player.js</file>
  </gresource>
</gresources>
