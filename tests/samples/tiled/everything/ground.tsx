<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="ground" tilewidth="64" tileheight="64" tilecount="4" columns="4" objectalignment="bottom">
 <image source="iso.png" width="256" height="64"/>
 <tile id="1" type="tall grass" probability="0.25"/>
 <tile id="3" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="32" width="48" height="24"/>
  </objectgroup>
 </tile>
</tileset>
