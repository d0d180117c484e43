<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="112" tileheight="88" tilecount="55" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="start">
  <image source="../things/start.png" width="20" height="20"/>
 </tile>
 <tile id="1" type="door">
  <image source="../things/door.png" width="40" height="56"/>
 </tile>
 <tile id="2" type="open_door">
  <image source="../things/open_door_0.png" width="40" height="56"/>
  <animation><frame tileid="2" duration="130"/><frame tileid="3" duration="130"/><frame tileid="4" duration="130"/><frame tileid="5" duration="130"/></animation>
 </tile>
 <tile id="3">
  <image source="../things/open_door_1.png" width="40" height="56"/>
 </tile>
 <tile id="4">
  <image source="../things/open_door_2.png" width="40" height="56"/>
 </tile>
 <tile id="5">
  <image source="../things/open_door_3.png" width="40" height="56"/>
 </tile>
 <tile id="6" type="key">
  <image source="../things/key_0.png" width="28" height="28"/>
  <animation><frame tileid="6" duration="130"/><frame tileid="7" duration="130"/><frame tileid="8" duration="130"/><frame tileid="9" duration="130"/><frame tileid="10" duration="130"/><frame tileid="11" duration="130"/></animation>
 </tile>
 <tile id="7">
  <image source="../things/key_1.png" width="28" height="28"/>
 </tile>
 <tile id="8">
  <image source="../things/key_2.png" width="28" height="28"/>
 </tile>
 <tile id="9">
  <image source="../things/key_3.png" width="28" height="28"/>
 </tile>
 <tile id="10">
  <image source="../things/key_4.png" width="28" height="28"/>
 </tile>
 <tile id="11">
  <image source="../things/key_5.png" width="28" height="28"/>
 </tile>
 <tile id="12" type="coin">
  <image source="../things/coin_0.png" width="12" height="12"/>
  <animation><frame tileid="12" duration="100"/><frame tileid="13" duration="100"/><frame tileid="14" duration="100"/><frame tileid="15" duration="100"/><frame tileid="16" duration="100"/><frame tileid="17" duration="100"/></animation>
 </tile>
 <tile id="13">
  <image source="../things/coin_1.png" width="12" height="12"/>
 </tile>
 <tile id="14">
  <image source="../things/coin_2.png" width="12" height="12"/>
 </tile>
 <tile id="15">
  <image source="../things/coin_3.png" width="12" height="12"/>
 </tile>
 <tile id="16">
  <image source="../things/coin_4.png" width="12" height="12"/>
 </tile>
 <tile id="17">
  <image source="../things/coin_5.png" width="12" height="12"/>
 </tile>
 <tile id="18" type="sign">
  <properties><property name="en" type="string" value=""/><property name="ja" type="string" value=""/></properties>
  <image source="../things/sign.png" width="16" height="18"/>
 </tile>
 <tile id="19" type="crate">
  <image source="../things/crate.png" width="16" height="16"/>
 </tile>
 <tile id="20" type="lift">
  <properties><property name="to" type="object" value="0"/><property name="seconds" type="float" value="4.0"/><property name="phase" type="float" value="0.0"/></properties>
  <image source="../things/lift_0.png" width="48" height="24"/>
  <animation><frame tileid="20" duration="40"/><frame tileid="21" duration="40"/><frame tileid="22" duration="40"/><frame tileid="23" duration="40"/></animation>
 </tile>
 <tile id="21">
  <image source="../things/lift_1.png" width="48" height="24"/>
 </tile>
 <tile id="22">
  <image source="../things/lift_2.png" width="48" height="24"/>
 </tile>
 <tile id="23">
  <image source="../things/lift_3.png" width="48" height="24"/>
 </tile>
 <tile id="24" type="saw">
  <properties><property name="to" type="object" value="0"/><property name="seconds" type="float" value="4.0"/><property name="phase" type="float" value="0.0"/></properties>
  <image source="../things/saw_0.png" width="24" height="24"/>
  <animation><frame tileid="24" duration="35"/><frame tileid="25" duration="35"/><frame tileid="26" duration="35"/><frame tileid="27" duration="35"/></animation>
 </tile>
 <tile id="25">
  <image source="../things/saw_1.png" width="24" height="24"/>
 </tile>
 <tile id="26">
  <image source="../things/saw_2.png" width="24" height="24"/>
 </tile>
 <tile id="27">
  <image source="../things/saw_3.png" width="24" height="24"/>
 </tile>
 <tile id="28" type="pendulum">
  <properties><property name="to" type="object" value="0"/><property name="seconds" type="float" value="4.0"/><property name="phase" type="float" value="0.0"/></properties>
  <image source="../things/pendulum.png" width="28" height="28"/>
 </tile>
 <tile id="29" type="crumbling">
  <image source="../things/crumbling.png" width="16" height="10"/>
 </tile>
 <tile id="30" type="spring">
  <image source="../things/spring_0.png" width="16" height="12"/>
  <animation><frame tileid="30" duration="220"/><frame tileid="31" duration="220"/><frame tileid="32" duration="220"/><frame tileid="33" duration="220"/></animation>
 </tile>
 <tile id="31">
  <image source="../things/spring_1.png" width="16" height="12"/>
 </tile>
 <tile id="32">
  <image source="../things/spring_2.png" width="16" height="12"/>
 </tile>
 <tile id="33">
  <image source="../things/spring_3.png" width="16" height="12"/>
 </tile>
 <tile id="34" type="plate">
  <properties><property name="to" type="object" value="0"/></properties>
  <image source="../things/plate.png" width="24" height="6"/>
 </tile>
 <tile id="35" type="drawbridge">
  <image source="../things/drawbridge.png" width="96" height="8"/>
 </tile>
 <tile id="36" type="seesaw">
  <image source="../things/seesaw.png" width="112" height="8"/>
 </tile>
 <tile id="37">
  <image source="../things/tree.png" width="80" height="88"/>
 </tile>
 <tile id="38">
  <image source="../things/blossom.png" width="80" height="88"/>
 </tile>
 <tile id="39">
  <image source="../things/bush.png" width="40" height="18"/>
 </tile>
 <tile id="40" type="lamp">
  <image source="../things/lamp_0.png" width="40" height="56"/>
  <animation><frame tileid="40" duration="260"/><frame tileid="41" duration="260"/></animation>
 </tile>
 <tile id="41">
  <image source="../things/lamp_1.png" width="40" height="56"/>
 </tile>
 <tile id="42">
  <image source="../things/cog_0.png" width="42" height="42"/>
  <animation><frame tileid="42" duration="110"/><frame tileid="43" duration="110"/><frame tileid="44" duration="110"/><frame tileid="45" duration="110"/><frame tileid="46" duration="110"/><frame tileid="47" duration="110"/><frame tileid="48" duration="110"/><frame tileid="49" duration="110"/></animation>
 </tile>
 <tile id="43">
  <image source="../things/cog_1.png" width="42" height="42"/>
 </tile>
 <tile id="44">
  <image source="../things/cog_2.png" width="42" height="42"/>
 </tile>
 <tile id="45">
  <image source="../things/cog_3.png" width="42" height="42"/>
 </tile>
 <tile id="46">
  <image source="../things/cog_4.png" width="42" height="42"/>
 </tile>
 <tile id="47">
  <image source="../things/cog_5.png" width="42" height="42"/>
 </tile>
 <tile id="48">
  <image source="../things/cog_6.png" width="42" height="42"/>
 </tile>
 <tile id="49">
  <image source="../things/cog_7.png" width="42" height="42"/>
 </tile>
 <tile id="50">
  <image source="../things/banner_0.png" width="24" height="44"/>
  <animation><frame tileid="50" duration="150"/><frame tileid="51" duration="150"/><frame tileid="52" duration="150"/><frame tileid="53" duration="150"/></animation>
 </tile>
 <tile id="51">
  <image source="../things/banner_1.png" width="24" height="44"/>
 </tile>
 <tile id="52">
  <image source="../things/banner_2.png" width="24" height="44"/>
 </tile>
 <tile id="53">
  <image source="../things/banner_3.png" width="24" height="44"/>
 </tile>
 <tile id="54">
  <image source="../things/trestle.png" width="24" height="26"/>
 </tile>
</tileset>
