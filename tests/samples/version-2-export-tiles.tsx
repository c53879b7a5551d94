<?xml version="1.0" encoding="UTF-8"?>
<!-- undercroft-checksum bef90ffe -->
<tileset version="1.8" name="version-2-export-tiles" tilewidth="40" tileheight="60" spacing="0" margin="0" tilecount="704" columns="32" objectalignment="unspecified">
 <tileoffset x="-4" y="8"/>
 <properties>
  <property name="undercroft" type="int" value="2"/>
 </properties>
 <image source="version-2-export-tiles.png" width="1280" height="1320"/>
</tileset>
