<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="tiles.png">
  <SubTexture name="walk0002" x="8" y="0" width="8" height="8"/>
  <SubTexture name="door" x="16" y="0" width="6" height="2" rotated="true" frameX="-1" frameY="-3" frameWidth="12" frameHeight="10"/>
  <SubTexture name="walk0010" x="24" y="0" width="8" height="8"/>
  <SubTexture name="walk0001" x="0" y="0" width="8" height="8"/>
</TextureAtlas>
