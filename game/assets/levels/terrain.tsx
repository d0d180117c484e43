<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="terrain.png" width="256" height="192"/>
 <tile id="0"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="1"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="3"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="4"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="5"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="6"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="7"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="8"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="9"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="10"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="11"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="12"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="13"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="14"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="15"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="16"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="17"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="18"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="19"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="20"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="21"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="22"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="23"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="24"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="25"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="26"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="27"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="28"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="29"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="30"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="31"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="32"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="33"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="34"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="35"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="36"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="37"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="38"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="39"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="40"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="41"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="42"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="43"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="44"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="45"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="46"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="47"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="48"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="49"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="50"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="51"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="52"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="53"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="54"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="55"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="56"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="57"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="58"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="59"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="60"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="61"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="62"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="63"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="64"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="65"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="66"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="67"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="68"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="69"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="70"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="71"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="72"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="73"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="74"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="75"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="76"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="77"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="78"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="79"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="80"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="81"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="82"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="83"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="84"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="85"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="86"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="87"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="88"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="89"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="90"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="91"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="92"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="93"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="94"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="95"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="96"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="97"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="98"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="99"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="100"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="101"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="102"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="103"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="104"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="105"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="106"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="107"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="108"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="109"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="110"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="111"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="112"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="113"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="114"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="115"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="116"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="117"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="118"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="119"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="120"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="121"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="122"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="123"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="124"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="125"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="126"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="127"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="128"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="129"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="130"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="131"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="132"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="133"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="134"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="135"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="136"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="137"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="138"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="139"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="140"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="141"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="142"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="143"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="144"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="145"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="146"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="147"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="148"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="149"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="150"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="151"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="152"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="153"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="154"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="155"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="156"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="157"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="158"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="159"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="160"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="161"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="162"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="163"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="164" type="one_way"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="165" type="one_way"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="166" type="one_way"><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="167"><objectgroup draworder="index"><object id="1" x="1" y="10" width="14" height="6"/></objectgroup></tile>
 <tile id="168"><animation><frame tileid="168" duration="500"/><frame tileid="169" duration="500"/></animation></tile>
 <tile id="170"><animation><frame tileid="170" duration="570"/><frame tileid="171" duration="570"/></animation></tile>
 <tile id="172"><animation><frame tileid="172" duration="640"/><frame tileid="173" duration="640"/></animation></tile>
 <tile id="174"><animation><frame tileid="174" duration="710"/><frame tileid="175" duration="710"/></animation></tile>
 <tile id="176"><animation><frame tileid="176" duration="780"/><frame tileid="177" duration="780"/></animation></tile>
 <tile id="178"><animation><frame tileid="178" duration="850"/><frame tileid="179" duration="850"/></animation></tile>
 <wangsets>
  <wangset name="garden" type="mixed" tile="-1">
   <wangcolor name="garden" color="#4f9a52" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="9" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="13" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="14" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="16" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="17" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="22" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="23" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="24" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="25" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="26" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="27" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="28" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="30" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="33" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="34" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="36" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="37" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="39" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="40" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="41" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="42" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="43" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="44" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="46" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="47" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="48" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="49" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="51" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="54" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="56" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="57" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="58" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="59" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="60" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="61" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="62" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="63" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="64" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="65" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="66" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="67" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="68" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="69" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="70" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="71" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="72" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="73" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="tower" type="mixed" tile="-1">
   <wangcolor name="tower" color="#4f9a52" tile="-1" probability="1"/>
   <wangtile tileid="83" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="84" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="85" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="86" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="87" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="88" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="89" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="90" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="91" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="92" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="93" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="94" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="95" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="96" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="97" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="98" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="100" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="101" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="103" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="104" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="105" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="106" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="107" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="108" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="109" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="110" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="112" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="113" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="115" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="116" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="117" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="118" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="119" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="120" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="121" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="123" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="124" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="125" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="126" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="127" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="128" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="129" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="130" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="131" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="133" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="134" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="135" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="136" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="137" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="138" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="139" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="140" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="141" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="142" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="143" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="144" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="145" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="146" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="147" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="148" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="149" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="150" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="151" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="152" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="153" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="154" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="155" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
