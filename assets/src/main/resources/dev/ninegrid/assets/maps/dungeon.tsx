<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="dungeon" tilewidth="40" tileheight="52" tilecount="10" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="32" height="52" source="dungeon/column.png"/>
 </tile>
 <tile id="1">
  <image width="36" height="28" source="dungeon/tomb.png"/>
 </tile>
 <tile id="2">
  <image width="16" height="26" source="dungeon/banner.png"/>
 </tile>
 <tile id="3">
  <image width="16" height="18" source="dungeon/niche.png"/>
 </tile>
 <tile id="4">
  <image width="16" height="20" source="dungeon/chains.png"/>
 </tile>
 <tile id="5">
  <image width="14" height="18" source="dungeon/urn.png"/>
 </tile>
 <tile id="6">
  <image width="40" height="30" source="dungeon/basin.png"/>
  <animation>
   <frame tileid="6" duration="220"/>
   <frame tileid="7" duration="220"/>
   <frame tileid="8" duration="220"/>
   <frame tileid="9" duration="220"/>
  </animation>
 </tile>
 <tile id="7">
  <image width="40" height="30" source="dungeon/basin-2.png"/>
 </tile>
 <tile id="8">
  <image width="40" height="30" source="dungeon/basin-3.png"/>
 </tile>
 <tile id="9">
  <image width="40" height="30" source="dungeon/basin-4.png"/>
 </tile>
</tileset>
