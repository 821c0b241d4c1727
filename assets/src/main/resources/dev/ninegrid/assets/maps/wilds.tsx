<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="wilds" tilewidth="112" tileheight="88" tilecount="46" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="48" height="60" source="wilds/oak-dark.png"/>
 </tile>
 <tile id="1">
  <image width="48" height="60" source="wilds/oak-moss.png"/>
 </tile>
 <tile id="2">
  <image width="40" height="64" source="wilds/spruce.png"/>
 </tile>
 <tile id="3">
  <image width="22" height="16" source="wilds/fern.png"/>
 </tile>
 <tile id="4">
  <image width="32" height="36" source="wilds/toadstool.png"/>
 </tile>
 <tile id="5">
  <image width="18" height="16" source="wilds/toadstools.png"/>
 </tile>
 <tile id="6">
  <image width="32" height="36" source="wilds/glowcap.png"/>
 </tile>
 <tile id="7">
  <image width="18" height="16" source="wilds/glowcaps.png"/>
 </tile>
 <tile id="8">
  <image width="32" height="40" source="wilds/crystal-blue.png"/>
  <animation>
   <frame tileid="8" duration="330"/>
   <frame tileid="9" duration="330"/>
   <frame tileid="10" duration="330"/>
   <frame tileid="11" duration="330"/>
  </animation>
 </tile>
 <tile id="9">
  <image width="32" height="40" source="wilds/crystal-blue-2.png"/>
 </tile>
 <tile id="10">
  <image width="32" height="40" source="wilds/crystal-blue-3.png"/>
 </tile>
 <tile id="11">
  <image width="32" height="40" source="wilds/crystal-blue-4.png"/>
 </tile>
 <tile id="12">
  <image width="18" height="22" source="wilds/crystals-blue.png"/>
  <animation>
   <frame tileid="12" duration="260"/>
   <frame tileid="13" duration="260"/>
   <frame tileid="14" duration="260"/>
   <frame tileid="15" duration="260"/>
  </animation>
 </tile>
 <tile id="13">
  <image width="18" height="22" source="wilds/crystals-blue-2.png"/>
 </tile>
 <tile id="14">
  <image width="18" height="22" source="wilds/crystals-blue-3.png"/>
 </tile>
 <tile id="15">
  <image width="18" height="22" source="wilds/crystals-blue-4.png"/>
 </tile>
 <tile id="16">
  <image width="32" height="40" source="wilds/crystal-violet.png"/>
  <animation>
   <frame tileid="16" duration="370"/>
   <frame tileid="17" duration="370"/>
   <frame tileid="18" duration="370"/>
   <frame tileid="19" duration="370"/>
  </animation>
 </tile>
 <tile id="17">
  <image width="32" height="40" source="wilds/crystal-violet-2.png"/>
 </tile>
 <tile id="18">
  <image width="32" height="40" source="wilds/crystal-violet-3.png"/>
 </tile>
 <tile id="19">
  <image width="32" height="40" source="wilds/crystal-violet-4.png"/>
 </tile>
 <tile id="20">
  <image width="18" height="22" source="wilds/crystals-violet.png"/>
  <animation>
   <frame tileid="20" duration="300"/>
   <frame tileid="21" duration="300"/>
   <frame tileid="22" duration="300"/>
   <frame tileid="23" duration="300"/>
  </animation>
 </tile>
 <tile id="21">
  <image width="18" height="22" source="wilds/crystals-violet-2.png"/>
 </tile>
 <tile id="22">
  <image width="18" height="22" source="wilds/crystals-violet-3.png"/>
 </tile>
 <tile id="23">
  <image width="18" height="22" source="wilds/crystals-violet-4.png"/>
 </tile>
 <tile id="24">
  <image width="32" height="40" source="wilds/crystal-red.png"/>
  <animation>
   <frame tileid="24" duration="410"/>
   <frame tileid="25" duration="410"/>
   <frame tileid="26" duration="410"/>
   <frame tileid="27" duration="410"/>
  </animation>
 </tile>
 <tile id="25">
  <image width="32" height="40" source="wilds/crystal-red-2.png"/>
 </tile>
 <tile id="26">
  <image width="32" height="40" source="wilds/crystal-red-3.png"/>
 </tile>
 <tile id="27">
  <image width="32" height="40" source="wilds/crystal-red-4.png"/>
 </tile>
 <tile id="28">
  <image width="18" height="22" source="wilds/crystals-red.png"/>
  <animation>
   <frame tileid="28" duration="340"/>
   <frame tileid="29" duration="340"/>
   <frame tileid="30" duration="340"/>
   <frame tileid="31" duration="340"/>
  </animation>
 </tile>
 <tile id="29">
  <image width="18" height="22" source="wilds/crystals-red-2.png"/>
 </tile>
 <tile id="30">
  <image width="18" height="22" source="wilds/crystals-red-3.png"/>
 </tile>
 <tile id="31">
  <image width="18" height="22" source="wilds/crystals-red-4.png"/>
 </tile>
 <tile id="32">
  <image width="22" height="34" source="wilds/stalagmite.png"/>
 </tile>
 <tile id="33">
  <image width="16" height="18" source="wilds/stalagmites.png"/>
 </tile>
 <tile id="34">
  <image width="30" height="24" source="wilds/cave-boulder.png"/>
 </tile>
 <tile id="35">
  <image width="16" height="34" source="wilds/torch.png"/>
  <animation>
   <frame tileid="35" duration="130"/>
   <frame tileid="36" duration="130"/>
   <frame tileid="37" duration="130"/>
   <frame tileid="38" duration="130"/>
  </animation>
 </tile>
 <tile id="36">
  <image width="16" height="34" source="wilds/torch-2.png"/>
 </tile>
 <tile id="37">
  <image width="16" height="34" source="wilds/torch-3.png"/>
 </tile>
 <tile id="38">
  <image width="16" height="34" source="wilds/torch-4.png"/>
 </tile>
 <tile id="39">
  <image width="20" height="48" source="wilds/pillar.png"/>
 </tile>
 <tile id="40">
  <image width="20" height="28" source="wilds/pillar-broken.png"/>
 </tile>
 <tile id="41">
  <image width="112" height="88" source="wilds/runes.png"/>
 </tile>
 <tile id="42">
  <image width="88" height="66" source="wilds/glow-blue.png"/>
 </tile>
 <tile id="43">
  <image width="88" height="66" source="wilds/glow-violet.png"/>
 </tile>
 <tile id="44">
  <image width="88" height="66" source="wilds/glow-red.png"/>
 </tile>
 <tile id="45">
  <image width="112" height="84" source="wilds/glow-fire.png"/>
 </tile>
</tileset>
