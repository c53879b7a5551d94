<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shore" tilewidth="32" tileheight="16" tilecount="6" columns="3">
 <tileoffset x="0" y="2"/>
 <grid orientation="isometric" width="32" height="16"/>
 <image source="yard.png" width="96" height="48"/>
 <tile id="0" probability="0.5"/>
 <tile id="2"><animation><frame tileid="2" duration="200"/><frame tileid="3" duration="150"/></animation></tile>
 <tile id="5" type="reeds"/>
 <wangsets>
  <wangset name="Shore" type="corner" tile="-1">
   <wangcolor name="Water" color="#0000ff" tile="-1" probability="1"/>
   <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
