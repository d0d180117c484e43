<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="4" type="solid">
  <animation>
   <frame tileid="4" duration="300"/>
   <frame tileid="5" duration="300"/>
   <frame tileid="6" duration="300"/>
   <frame tileid="5" duration="300"/>
  </animation>
 </tile>
 <tile id="7" type="solid"/>
 <tile id="8" type="coin">
  <animation>
   <frame tileid="8" duration="400"/>
   <frame tileid="9" duration="150"/>
  </animation>
 </tile>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
</tileset>
