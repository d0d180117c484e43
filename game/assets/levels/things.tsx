<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="112" tileheight="88" tilecount="55" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="start" x="0" y="0" width="20" height="20">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="1" type="door" x="20" y="0" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="2" type="open_door" x="60" y="0" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="2" duration="130"/><frame tileid="3" duration="130"/><frame tileid="4" duration="130"/><frame tileid="5" duration="130"/></animation>
 </tile>
 <tile id="3" x="100" y="0" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="4" x="140" y="0" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="5" x="180" y="0" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="6" type="key" x="220" y="0" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="6" duration="130"/><frame tileid="7" duration="130"/><frame tileid="8" duration="130"/><frame tileid="9" duration="130"/><frame tileid="10" duration="130"/><frame tileid="11" duration="130"/></animation>
 </tile>
 <tile id="7" x="0" y="56" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="8" x="28" y="56" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="9" x="56" y="56" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="10" x="84" y="56" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="11" x="112" y="56" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="12" type="coin" x="140" y="56" width="12" height="12">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="12" duration="100"/><frame tileid="13" duration="100"/><frame tileid="14" duration="100"/><frame tileid="15" duration="100"/><frame tileid="16" duration="100"/><frame tileid="17" duration="100"/></animation>
 </tile>
 <tile id="13" x="152" y="56" width="12" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="14" x="164" y="56" width="12" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="15" x="176" y="56" width="12" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="16" x="188" y="56" width="12" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="17" x="200" y="56" width="12" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="18" type="sign" x="212" y="56" width="16" height="18">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="19" type="crate" x="228" y="56" width="16" height="16">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="20" type="lift" x="0" y="84" width="48" height="24">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="20" duration="40"/><frame tileid="21" duration="40"/><frame tileid="22" duration="40"/><frame tileid="23" duration="40"/></animation>
 </tile>
 <tile id="21" x="48" y="84" width="48" height="24">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="22" x="96" y="84" width="48" height="24">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="23" x="144" y="84" width="48" height="24">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="24" type="saw" x="192" y="84" width="24" height="24">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="24" duration="35"/><frame tileid="25" duration="35"/><frame tileid="26" duration="35"/><frame tileid="27" duration="35"/></animation>
 </tile>
 <tile id="25" x="216" y="84" width="24" height="24">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="26" x="0" y="108" width="24" height="24">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="27" x="24" y="108" width="24" height="24">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="28" type="pendulum" x="48" y="108" width="28" height="28">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="29" type="crumbling" x="76" y="108" width="16" height="10">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="30" type="spring" x="92" y="108" width="16" height="12">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="30" duration="220"/><frame tileid="31" duration="220"/><frame tileid="32" duration="220"/><frame tileid="33" duration="220"/></animation>
 </tile>
 <tile id="31" x="108" y="108" width="16" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="32" x="124" y="108" width="16" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="33" x="140" y="108" width="16" height="12">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="34" type="plate" x="156" y="108" width="24" height="6">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="35" type="drawbridge" x="0" y="136" width="96" height="8">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="36" type="seesaw" x="96" y="136" width="112" height="8">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="37" x="0" y="144" width="80" height="88">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="38" x="80" y="144" width="80" height="88">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="39" x="160" y="144" width="40" height="18">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="40" x="200" y="144" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="40" duration="260"/><frame tileid="41" duration="260"/></animation>
 </tile>
 <tile id="41" x="0" y="232" width="40" height="56">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="42" x="40" y="232" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="42" duration="110"/><frame tileid="43" duration="110"/><frame tileid="44" duration="110"/><frame tileid="45" duration="110"/><frame tileid="46" duration="110"/><frame tileid="47" duration="110"/><frame tileid="48" duration="110"/><frame tileid="49" duration="110"/></animation>
 </tile>
 <tile id="43" x="82" y="232" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="44" x="124" y="232" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="45" x="166" y="232" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="46" x="208" y="232" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="47" x="0" y="288" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="48" x="42" y="288" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="49" x="84" y="288" width="42" height="42">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="50" x="126" y="288" width="24" height="44">
  <image source="things.png" width="256" height="448"/>
  <animation><frame tileid="50" duration="150"/><frame tileid="51" duration="150"/><frame tileid="52" duration="150"/><frame tileid="53" duration="150"/></animation>
 </tile>
 <tile id="51" x="150" y="288" width="24" height="44">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="52" x="174" y="288" width="24" height="44">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="53" x="198" y="288" width="24" height="44">
  <image source="things.png" width="256" height="448"/>
 </tile>
 <tile id="54" x="222" y="288" width="24" height="26">
  <image source="things.png" width="256" height="448"/>
 </tile>
</tileset>
