<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-llvm">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ll"/>
  </mime-type>
  <mime-type type="application/x-llvm-bitcode">
    <comment>LLVM bitcode</comment>
    <magic>
      <match type="big32" offset="0" value="0x4243c0de"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-phistep-trace">
    <comment>Phistep trace</comment>
    <icon name="org.phistep.Phistep"/>
    <glob pattern="*.phitrace"/>
  </mime-type>
</mime-info>
