<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ninegrid-recording">
    <comment>Ninegrid recording</comment>
    <comment xml:lang="zh_CN">Ninegrid 录像</comment>
    <icon name="ninegrid"/>
    <glob pattern="*.ngrec"/>
  </mime-type>
</mime-info>
