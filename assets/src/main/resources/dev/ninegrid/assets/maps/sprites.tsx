<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sprites" tilewidth="136" tileheight="120" tilecount="82" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="48" height="60" source="sprites/oak.png"/>
 </tile>
 <tile id="1">
  <image width="48" height="60" source="sprites/oak-light.png"/>
 </tile>
 <tile id="2">
  <image width="48" height="60" source="sprites/maple.png"/>
 </tile>
 <tile id="3">
  <image width="48" height="60" source="sprites/cherry.png"/>
 </tile>
 <tile id="4">
  <image width="36" height="44" source="sprites/apple.png"/>
 </tile>
 <tile id="5">
  <image width="32" height="56" source="sprites/birch.png"/>
 </tile>
 <tile id="6">
  <image width="32" height="56" source="sprites/birch-gold.png"/>
 </tile>
 <tile id="7">
  <image width="40" height="64" source="sprites/pine.png"/>
 </tile>
 <tile id="8">
  <image width="28" height="44" source="sprites/pine-small.png"/>
 </tile>
 <tile id="9">
  <image width="56" height="60" source="sprites/willow.png"/>
 </tile>
 <tile id="10">
  <image width="22" height="20" source="sprites/bush.png"/>
 </tile>
 <tile id="11">
  <image width="22" height="20" source="sprites/bush-rose.png"/>
 </tile>
 <tile id="12">
  <image width="22" height="20" source="sprites/bush-blue.png"/>
 </tile>
 <tile id="13">
  <image width="22" height="20" source="sprites/bush-light.png"/>
 </tile>
 <tile id="14">
  <image width="136" height="118" source="sprites/town-hall.png"/>
 </tile>
 <tile id="15">
  <image width="112" height="100" source="sprites/inn.png"/>
 </tile>
 <tile id="16">
  <image width="88" height="74" source="sprites/bakery.png"/>
 </tile>
 <tile id="17">
  <image width="72" height="110" source="sprites/shop.png"/>
 </tile>
 <tile id="18">
  <image width="88" height="74" source="sprites/house-red.png"/>
 </tile>
 <tile id="19">
  <image width="88" height="74" source="sprites/house-blue.png"/>
 </tile>
 <tile id="20">
  <image width="72" height="88" source="sprites/house-plum.png"/>
 </tile>
 <tile id="21">
  <image width="96" height="74" source="sprites/house-teal.png"/>
 </tile>
 <tile id="22">
  <image width="72" height="110" source="sprites/house-tall.png"/>
 </tile>
 <tile id="23">
  <image width="88" height="96" source="sprites/house-rose.png"/>
 </tile>
 <tile id="24">
  <image width="72" height="88" source="sprites/house-stone.png"/>
 </tile>
 <tile id="25">
  <image width="88" height="74" source="sprites/cottage.png"/>
 </tile>
 <tile id="26">
  <image width="72" height="88" source="sprites/cabin.png"/>
 </tile>
 <tile id="27">
  <image width="104" height="88" source="sprites/barn.png"/>
 </tile>
 <tile id="28">
  <image width="96" height="120" source="sprites/windmill.png"/>
  <animation>
   <frame tileid="28" duration="220"/>
   <frame tileid="29" duration="220"/>
   <frame tileid="30" duration="220"/>
   <frame tileid="31" duration="220"/>
   <frame tileid="32" duration="220"/>
   <frame tileid="33" duration="220"/>
  </animation>
 </tile>
 <tile id="29">
  <image width="96" height="120" source="sprites/windmill-2.png"/>
 </tile>
 <tile id="30">
  <image width="96" height="120" source="sprites/windmill-3.png"/>
 </tile>
 <tile id="31">
  <image width="96" height="120" source="sprites/windmill-4.png"/>
 </tile>
 <tile id="32">
  <image width="96" height="120" source="sprites/windmill-5.png"/>
 </tile>
 <tile id="33">
  <image width="96" height="120" source="sprites/windmill-6.png"/>
 </tile>
 <tile id="34">
  <image width="60" height="58" source="sprites/fountain.png"/>
  <animation>
   <frame tileid="34" duration="160"/>
   <frame tileid="35" duration="160"/>
   <frame tileid="36" duration="160"/>
   <frame tileid="37" duration="160"/>
  </animation>
 </tile>
 <tile id="35">
  <image width="60" height="58" source="sprites/fountain-2.png"/>
 </tile>
 <tile id="36">
  <image width="60" height="58" source="sprites/fountain-3.png"/>
 </tile>
 <tile id="37">
  <image width="60" height="58" source="sprites/fountain-4.png"/>
 </tile>
 <tile id="38">
  <image width="48" height="46" source="sprites/stall-red.png"/>
 </tile>
 <tile id="39">
  <image width="48" height="46" source="sprites/stall-blue.png"/>
 </tile>
 <tile id="40">
  <image width="48" height="46" source="sprites/stall-green.png"/>
 </tile>
 <tile id="41">
  <image width="16" height="40" source="sprites/lamp.png"/>
 </tile>
 <tile id="42">
  <image width="32" height="20" source="sprites/bench.png"/>
 </tile>
 <tile id="43">
  <image width="16" height="20" source="sprites/barrel.png"/>
 </tile>
 <tile id="44">
  <image width="18" height="20" source="sprites/crate.png"/>
 </tile>
 <tile id="45">
  <image width="20" height="26" source="sprites/signpost.png"/>
 </tile>
 <tile id="46">
  <image width="30" height="32" source="sprites/notice-board.png"/>
 </tile>
 <tile id="47">
  <image width="32" height="42" source="sprites/well.png"/>
 </tile>
 <tile id="48">
  <image width="18" height="22" source="sprites/planter-pink.png"/>
 </tile>
 <tile id="49">
  <image width="18" height="22" source="sprites/planter-gold.png"/>
 </tile>
 <tile id="50">
  <image width="20" height="16" source="sprites/fence.png"/>
 </tile>
 <tile id="51">
  <image width="20" height="16" source="sprites/picket.png"/>
 </tile>
 <tile id="52">
  <image width="8" height="32" source="sprites/fence-side.png"/>
 </tile>
 <tile id="53">
  <image width="8" height="32" source="sprites/picket-side.png"/>
 </tile>
 <tile id="54">
  <image width="8" height="32" source="sprites/fence-post.png"/>
 </tile>
 <tile id="55">
  <image width="8" height="32" source="sprites/picket-post.png"/>
 </tile>
 <tile id="56">
  <image width="18" height="15" source="sprites/rock.png"/>
 </tile>
 <tile id="57">
  <image width="30" height="24" source="sprites/boulder.png"/>
 </tile>
 <tile id="58">
  <image width="18" height="34" source="sprites/standing-stone.png"/>
 </tile>
 <tile id="59">
  <image width="18" height="16" source="sprites/stump.png"/>
 </tile>
 <tile id="60">
  <image width="32" height="14" source="sprites/log.png"/>
 </tile>
 <tile id="61">
  <image width="30" height="30" source="sprites/haystack.png"/>
 </tile>
 <tile id="62">
  <image width="24" height="32" source="sprites/scarecrow.png"/>
 </tile>
 <tile id="63">
  <image width="24" height="18" source="sprites/sheep.png"/>
  <animation>
   <frame tileid="63" duration="1400"/>
   <frame tileid="64" duration="1400"/>
  </animation>
 </tile>
 <tile id="64">
  <image width="24" height="18" source="sprites/sheep-2.png"/>
 </tile>
 <tile id="65">
  <image width="16" height="14" source="sprites/duck.png"/>
  <animation>
   <frame tileid="65" duration="700"/>
   <frame tileid="66" duration="700"/>
  </animation>
 </tile>
 <tile id="66">
  <image width="16" height="14" source="sprites/duck-2.png"/>
 </tile>
 <tile id="67">
  <image width="22" height="22" source="sprites/campfire.png"/>
  <animation>
   <frame tileid="67" duration="150"/>
   <frame tileid="68" duration="150"/>
   <frame tileid="69" duration="150"/>
  </animation>
 </tile>
 <tile id="68">
  <image width="22" height="22" source="sprites/campfire-2.png"/>
 </tile>
 <tile id="69">
  <image width="22" height="22" source="sprites/campfire-3.png"/>
 </tile>
 <tile id="70">
  <image width="48" height="38" source="sprites/tent.png"/>
 </tile>
 <tile id="71">
  <image width="40" height="20" source="sprites/boat.png"/>
 </tile>
 <tile id="72">
  <image width="16" height="20" source="sprites/reeds.png"/>
 </tile>
 <tile id="73">
  <image width="42" height="28" source="sprites/cart.png"/>
 </tile>
 <tile id="74">
  <image width="128" height="22" source="sprites/bridge-north.png"/>
 </tile>
 <tile id="75">
  <image width="128" height="40" source="sprites/bridge-south.png"/>
 </tile>
 <tile id="76">
  <image width="112" height="44" source="sprites/bunting.png"/>
 </tile>
 <tile id="77">
  <image width="80" height="80" source="sprites/plot.png"/>
 </tile>
 <tile id="78">
  <image width="48" height="46" source="sprites/forge.png"/>
  <animation>
   <frame tileid="78" duration="140"/>
   <frame tileid="79" duration="140"/>
   <frame tileid="80" duration="140"/>
   <frame tileid="81" duration="140"/>
  </animation>
 </tile>
 <tile id="79">
  <image width="48" height="46" source="sprites/forge-2.png"/>
 </tile>
 <tile id="80">
  <image width="48" height="46" source="sprites/forge-3.png"/>
 </tile>
 <tile id="81">
  <image width="48" height="46" source="sprites/forge-4.png"/>
 </tile>
</tileset>
