<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="dungeon-terrain" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="dungeon-terrain.png" width="256" height="112"/>
 <wangsets>
  <wangset name="Wall top" type="mixed" tile="110">
   <wangcolor name="Wall top" color="#8f88a0" tile="-1" probability="1"/>
   <wangtile tileid="64" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="65" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="66" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="67" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="68" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="69" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="70" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="71" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="72" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="73" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="74" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="75" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="76" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="77" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="78" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="79" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="80" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="81" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="82" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="83" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="84" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="85" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="86" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="87" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="88" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="89" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="90" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="91" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="92" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="93" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="94" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="95" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="96" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="99" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="100" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="102" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="105" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="106" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="107" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="108" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="109" wangid="0,0,0,0,0,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
