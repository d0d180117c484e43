<tileset name="set" tilewidth="8" tileheight="8">
 <image source="../tiles.png"/>
 <tile id="1" type="loot">
  <properties>
   <property name="locked" type="int" value="0"/>
   <property name="weight" type="int" value="5"/>
  </properties>
  <objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
</tileset>
