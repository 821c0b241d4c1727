<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="portals" tilewidth="96" tileheight="72" tilecount="18" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="56" height="58" source="portals/arch-green.png"/>
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="1" duration="110"/>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
   <frame tileid="5" duration="110"/>
  </animation>
 </tile>
 <tile id="1">
  <image width="56" height="58" source="portals/arch-green-2.png"/>
 </tile>
 <tile id="2">
  <image width="56" height="58" source="portals/arch-green-3.png"/>
 </tile>
 <tile id="3">
  <image width="56" height="58" source="portals/arch-green-4.png"/>
 </tile>
 <tile id="4">
  <image width="56" height="58" source="portals/arch-green-5.png"/>
 </tile>
 <tile id="5">
  <image width="56" height="58" source="portals/arch-green-6.png"/>
 </tile>
 <tile id="6">
  <image width="56" height="58" source="portals/arch-gold.png"/>
  <animation>
   <frame tileid="6" duration="110"/>
   <frame tileid="7" duration="110"/>
   <frame tileid="8" duration="110"/>
   <frame tileid="9" duration="110"/>
   <frame tileid="10" duration="110"/>
   <frame tileid="11" duration="110"/>
  </animation>
 </tile>
 <tile id="7">
  <image width="56" height="58" source="portals/arch-gold-2.png"/>
 </tile>
 <tile id="8">
  <image width="56" height="58" source="portals/arch-gold-3.png"/>
 </tile>
 <tile id="9">
  <image width="56" height="58" source="portals/arch-gold-4.png"/>
 </tile>
 <tile id="10">
  <image width="56" height="58" source="portals/arch-gold-5.png"/>
 </tile>
 <tile id="11">
  <image width="56" height="58" source="portals/arch-gold-6.png"/>
 </tile>
 <tile id="12">
  <image width="96" height="72" source="portals/cave-mouth.png"/>
  <animation>
   <frame tileid="12" duration="130"/>
   <frame tileid="13" duration="130"/>
   <frame tileid="14" duration="130"/>
   <frame tileid="15" duration="130"/>
   <frame tileid="16" duration="130"/>
   <frame tileid="17" duration="130"/>
  </animation>
 </tile>
 <tile id="13">
  <image width="96" height="72" source="portals/cave-mouth-2.png"/>
 </tile>
 <tile id="14">
  <image width="96" height="72" source="portals/cave-mouth-3.png"/>
 </tile>
 <tile id="15">
  <image width="96" height="72" source="portals/cave-mouth-4.png"/>
 </tile>
 <tile id="16">
  <image width="96" height="72" source="portals/cave-mouth-5.png"/>
 </tile>
 <tile id="17">
  <image width="96" height="72" source="portals/cave-mouth-6.png"/>
 </tile>
</tileset>
