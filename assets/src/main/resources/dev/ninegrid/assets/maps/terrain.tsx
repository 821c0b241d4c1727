<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="16" tileheight="16" tilecount="384" columns="24">
 <image source="terrain.png" width="384" height="256"/>
 <tile id="144">
  <animation>
   <frame tileid="144" duration="280"/>
   <frame tileid="168" duration="280"/>
   <frame tileid="192" duration="280"/>
   <frame tileid="216" duration="280"/>
  </animation>
 </tile>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="280"/>
   <frame tileid="169" duration="280"/>
   <frame tileid="193" duration="280"/>
   <frame tileid="217" duration="280"/>
  </animation>
 </tile>
 <tile id="146">
  <animation>
   <frame tileid="146" duration="280"/>
   <frame tileid="170" duration="280"/>
   <frame tileid="194" duration="280"/>
   <frame tileid="218" duration="280"/>
  </animation>
 </tile>
 <tile id="147">
  <animation>
   <frame tileid="147" duration="280"/>
   <frame tileid="171" duration="280"/>
   <frame tileid="195" duration="280"/>
   <frame tileid="219" duration="280"/>
  </animation>
 </tile>
 <tile id="148">
  <animation>
   <frame tileid="148" duration="280"/>
   <frame tileid="172" duration="280"/>
   <frame tileid="196" duration="280"/>
   <frame tileid="220" duration="280"/>
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="280"/>
   <frame tileid="173" duration="280"/>
   <frame tileid="197" duration="280"/>
   <frame tileid="221" duration="280"/>
  </animation>
 </tile>
 <tile id="150">
  <animation>
   <frame tileid="150" duration="280"/>
   <frame tileid="174" duration="280"/>
   <frame tileid="198" duration="280"/>
   <frame tileid="222" duration="280"/>
  </animation>
 </tile>
 <tile id="151">
  <animation>
   <frame tileid="151" duration="280"/>
   <frame tileid="175" duration="280"/>
   <frame tileid="199" duration="280"/>
   <frame tileid="223" duration="280"/>
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="280"/>
   <frame tileid="176" duration="280"/>
   <frame tileid="200" duration="280"/>
   <frame tileid="224" duration="280"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="280"/>
   <frame tileid="177" duration="280"/>
   <frame tileid="201" duration="280"/>
   <frame tileid="225" duration="280"/>
  </animation>
 </tile>
 <tile id="154">
  <animation>
   <frame tileid="154" duration="280"/>
   <frame tileid="178" duration="280"/>
   <frame tileid="202" duration="280"/>
   <frame tileid="226" duration="280"/>
  </animation>
 </tile>
 <tile id="155">
  <animation>
   <frame tileid="155" duration="280"/>
   <frame tileid="179" duration="280"/>
   <frame tileid="203" duration="280"/>
   <frame tileid="227" duration="280"/>
  </animation>
 </tile>
 <tile id="156">
  <animation>
   <frame tileid="156" duration="280"/>
   <frame tileid="180" duration="280"/>
   <frame tileid="204" duration="280"/>
   <frame tileid="228" duration="280"/>
  </animation>
 </tile>
 <tile id="157">
  <animation>
   <frame tileid="157" duration="280"/>
   <frame tileid="181" duration="280"/>
   <frame tileid="205" duration="280"/>
   <frame tileid="229" duration="280"/>
  </animation>
 </tile>
 <tile id="158">
  <animation>
   <frame tileid="158" duration="280"/>
   <frame tileid="182" duration="280"/>
   <frame tileid="206" duration="280"/>
   <frame tileid="230" duration="280"/>
  </animation>
 </tile>
 <tile id="159">
  <animation>
   <frame tileid="159" duration="280"/>
   <frame tileid="183" duration="280"/>
   <frame tileid="207" duration="280"/>
   <frame tileid="231" duration="280"/>
  </animation>
 </tile>
 <tile id="160">
  <animation>
   <frame tileid="160" duration="280"/>
   <frame tileid="184" duration="280"/>
   <frame tileid="208" duration="280"/>
   <frame tileid="232" duration="280"/>
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="280"/>
   <frame tileid="185" duration="280"/>
   <frame tileid="209" duration="280"/>
   <frame tileid="233" duration="280"/>
  </animation>
 </tile>
 <tile id="162">
  <animation>
   <frame tileid="162" duration="280"/>
   <frame tileid="186" duration="280"/>
   <frame tileid="210" duration="280"/>
   <frame tileid="234" duration="280"/>
  </animation>
 </tile>
 <tile id="163">
  <animation>
   <frame tileid="163" duration="280"/>
   <frame tileid="187" duration="280"/>
   <frame tileid="211" duration="280"/>
   <frame tileid="235" duration="280"/>
  </animation>
 </tile>
 <tile id="240">
  <animation>
   <frame tileid="240" duration="280"/>
   <frame tileid="264" duration="280"/>
   <frame tileid="288" duration="280"/>
   <frame tileid="312" duration="280"/>
  </animation>
 </tile>
 <tile id="241">
  <animation>
   <frame tileid="241" duration="280"/>
   <frame tileid="265" duration="280"/>
   <frame tileid="289" duration="280"/>
   <frame tileid="313" duration="280"/>
  </animation>
 </tile>
 <tile id="242">
  <animation>
   <frame tileid="242" duration="280"/>
   <frame tileid="266" duration="280"/>
   <frame tileid="290" duration="280"/>
   <frame tileid="314" duration="280"/>
  </animation>
 </tile>
 <tile id="243">
  <animation>
   <frame tileid="243" duration="280"/>
   <frame tileid="267" duration="280"/>
   <frame tileid="291" duration="280"/>
   <frame tileid="315" duration="280"/>
  </animation>
 </tile>
 <tile id="244">
  <animation>
   <frame tileid="244" duration="280"/>
   <frame tileid="268" duration="280"/>
   <frame tileid="292" duration="280"/>
   <frame tileid="316" duration="280"/>
  </animation>
 </tile>
 <tile id="245">
  <animation>
   <frame tileid="245" duration="280"/>
   <frame tileid="269" duration="280"/>
   <frame tileid="293" duration="280"/>
   <frame tileid="317" duration="280"/>
  </animation>
 </tile>
 <tile id="246">
  <animation>
   <frame tileid="246" duration="280"/>
   <frame tileid="270" duration="280"/>
   <frame tileid="294" duration="280"/>
   <frame tileid="318" duration="280"/>
  </animation>
 </tile>
 <tile id="247">
  <animation>
   <frame tileid="247" duration="280"/>
   <frame tileid="271" duration="280"/>
   <frame tileid="295" duration="280"/>
   <frame tileid="319" duration="280"/>
  </animation>
 </tile>
 <tile id="248">
  <animation>
   <frame tileid="248" duration="280"/>
   <frame tileid="272" duration="280"/>
   <frame tileid="296" duration="280"/>
   <frame tileid="320" duration="280"/>
  </animation>
 </tile>
 <tile id="249">
  <animation>
   <frame tileid="249" duration="280"/>
   <frame tileid="273" duration="280"/>
   <frame tileid="297" duration="280"/>
   <frame tileid="321" duration="280"/>
  </animation>
 </tile>
 <tile id="250">
  <animation>
   <frame tileid="250" duration="280"/>
   <frame tileid="274" duration="280"/>
   <frame tileid="298" duration="280"/>
   <frame tileid="322" duration="280"/>
  </animation>
 </tile>
 <tile id="251">
  <animation>
   <frame tileid="251" duration="280"/>
   <frame tileid="275" duration="280"/>
   <frame tileid="299" duration="280"/>
   <frame tileid="323" duration="280"/>
  </animation>
 </tile>
 <tile id="252">
  <animation>
   <frame tileid="252" duration="280"/>
   <frame tileid="276" duration="280"/>
   <frame tileid="300" duration="280"/>
   <frame tileid="324" duration="280"/>
  </animation>
 </tile>
 <tile id="253">
  <animation>
   <frame tileid="253" duration="280"/>
   <frame tileid="277" duration="280"/>
   <frame tileid="301" duration="280"/>
   <frame tileid="325" duration="280"/>
  </animation>
 </tile>
 <tile id="254">
  <animation>
   <frame tileid="254" duration="280"/>
   <frame tileid="278" duration="280"/>
   <frame tileid="302" duration="280"/>
   <frame tileid="326" duration="280"/>
  </animation>
 </tile>
 <tile id="255">
  <animation>
   <frame tileid="255" duration="280"/>
   <frame tileid="279" duration="280"/>
   <frame tileid="303" duration="280"/>
   <frame tileid="327" duration="280"/>
  </animation>
 </tile>
 <tile id="256">
  <animation>
   <frame tileid="256" duration="280"/>
   <frame tileid="280" duration="280"/>
   <frame tileid="304" duration="280"/>
   <frame tileid="328" duration="280"/>
  </animation>
 </tile>
 <tile id="257">
  <animation>
   <frame tileid="257" duration="280"/>
   <frame tileid="281" duration="280"/>
   <frame tileid="305" duration="280"/>
   <frame tileid="329" duration="280"/>
  </animation>
 </tile>
 <tile id="258">
  <animation>
   <frame tileid="258" duration="280"/>
   <frame tileid="282" duration="280"/>
   <frame tileid="306" duration="280"/>
   <frame tileid="330" duration="280"/>
  </animation>
 </tile>
 <tile id="259">
  <animation>
   <frame tileid="259" duration="280"/>
   <frame tileid="283" duration="280"/>
   <frame tileid="307" duration="280"/>
   <frame tileid="331" duration="280"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Dark grass" type="corner" tile="38">
   <wangcolor name="Dark grass" color="#74a84e" tile="38" probability="1"/>
   <wangtile tileid="24" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="28" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="32" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="36" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Paths" type="corner" tile="62">
   <wangcolor name="Paths" color="#dab87e" tile="62" probability="1"/>
   <wangtile tileid="48" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="51" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="59" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="65" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Streets" type="corner" tile="86">
   <wangcolor name="Streets" color="#bfb09a" tile="86" probability="1"/>
   <wangtile tileid="72" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="74" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="75" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="78" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="80" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="82" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="83" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="84" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Paving" type="corner" tile="110">
   <wangcolor name="Paving" color="#d1ab88" tile="110" probability="1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="99" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="101" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="103" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="105" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="106" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="107" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="108" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="113" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="114" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="115" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Fields" type="corner" tile="134">
   <wangcolor name="Fields" color="#a3784e" tile="134" probability="1"/>
   <wangtile tileid="120" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="121" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="122" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="123" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="124" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="125" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="126" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="127" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="128" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="129" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="131" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="132" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="133" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="134" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="136" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="138" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="139" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Water" type="corner" tile="158">
   <wangcolor name="Water" color="#4c98bf" tile="158" probability="1"/>
   <wangtile tileid="144" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="145" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="146" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="147" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="148" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="149" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="150" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="151" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="152" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="153" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="154" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="155" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="156" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="157" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="158" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="159" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="160" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="161" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="162" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="163" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Deep water" type="corner" tile="254">
   <wangcolor name="Deep water" color="#448bb7" tile="254" probability="1"/>
   <wangtile tileid="240" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="241" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="242" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="243" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="244" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="245" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="246" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="247" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="248" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="249" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="250" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="251" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="252" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="253" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="254" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="255" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="256" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="257" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="258" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="259" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
