<?xml version="1.0" encoding="UTF-8"?>
<!-- undercroft-checksum c1328c70 -->
<tileset version="1.8" name="version-2-export-art" tilewidth="34" tileheight="64" spacing="0" margin="0" tilecount="64" columns="32" objectalignment="unspecified">
 <tileoffset x="-1" y="8"/>
 <properties>
  <property name="undercroft" type="int" value="2"/>
 </properties>
 <image source="version-2-export-art.png" width="1088" height="128"/>
 <grid orientation="isometric" width="32" height="16"/>
 <tile id="0" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="0" duration="100"/>
   <frame tileid="30" duration="100"/>
   <frame tileid="31" duration="100"/>
   <frame tileid="30" duration="100"/>
  </animation>
 </tile>
 <tile id="1" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="32" duration="100"/>
   <frame tileid="33" duration="100"/>
   <frame tileid="32" duration="100"/>
  </animation>
 </tile>
 <tile id="2" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="34" duration="100"/>
   <frame tileid="35" duration="100"/>
   <frame tileid="34" duration="100"/>
  </animation>
 </tile>
 <tile id="3" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="3" duration="100"/>
   <frame tileid="36" duration="100"/>
   <frame tileid="37" duration="100"/>
   <frame tileid="36" duration="100"/>
  </animation>
 </tile>
 <tile id="4" type="yard:planks">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:planks"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="5" type="yard:lawn">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:lawn"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="6" type="yard:pool">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:pool"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="7" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="7" duration="100"/>
   <frame tileid="38" duration="100"/>
   <frame tileid="39" duration="100"/>
   <frame tileid="38" duration="100"/>
  </animation>
 </tile>
 <tile id="8" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="8" duration="100"/>
   <frame tileid="40" duration="100"/>
   <frame tileid="41" duration="100"/>
   <frame tileid="40" duration="100"/>
  </animation>
 </tile>
 <tile id="9" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="9" duration="100"/>
   <frame tileid="42" duration="100"/>
   <frame tileid="43" duration="100"/>
   <frame tileid="42" duration="100"/>
  </animation>
 </tile>
 <tile id="10" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <animation>
   <frame tileid="10" duration="100"/>
   <frame tileid="44" duration="100"/>
   <frame tileid="45" duration="100"/>
   <frame tileid="44" duration="100"/>
  </animation>
 </tile>
 <tile id="11" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="zone" type="string" value="North"/>
  </properties>
 </tile>
 <tile id="12" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="zone" type="string" value="East"/>
  </properties>
 </tile>
 <tile id="13" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="zone" type="string" value="South"/>
  </properties>
 </tile>
 <tile id="14" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="zone" type="string" value="West"/>
  </properties>
 </tile>
 <tile id="15" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="low" type="bool" value="true"/>
   <property name="zone" type="string" value="North"/>
  </properties>
 </tile>
 <tile id="16" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="low" type="bool" value="true"/>
   <property name="zone" type="string" value="East"/>
  </properties>
 </tile>
 <tile id="17" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="low" type="bool" value="true"/>
   <property name="zone" type="string" value="South"/>
  </properties>
 </tile>
 <tile id="18" type="yard:paling">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="yard:paling"/>
   <property name="low" type="bool" value="true"/>
   <property name="zone" type="string" value="West"/>
  </properties>
 </tile>
 <tile id="19" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="20" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="21" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="22" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="23" type="yard:lawn" probability="0.5">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:lawn"/>
   <property name="variant" type="int" value="0"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="24" type="yard:lawn">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:lawn"/>
   <property name="variant" type="int" value="1"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="25" type="yard:pool">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:pool"/>
   <property name="variant" type="int" value="2"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
  <animation>
   <frame tileid="25" duration="300"/>
   <frame tileid="46" duration="300"/>
   <frame tileid="47" duration="300"/>
  </animation>
 </tile>
 <tile id="26" type="yard:hen">
  <properties>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="27" type="yard:hen">
  <properties>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="28" type="yard:hen">
  <properties>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="29" type="yard:hen">
  <properties>
   <property name="clip" type="string" value="die"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="30" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="31" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="32" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="33" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="34" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="35" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="36" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="37" type="goblin">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="Monster" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="goblin"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="38" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="South"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="39" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="South"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="40" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="West"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="41" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="West"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="42" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="North"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="43" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="North"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="44" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="East"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="45" type="yard:hen">
  <properties>
   <property name="facing" type="string" value="East"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="yard:hen"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="46" type="yard:pool">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="frame" type="int" value="1"/>
   <property name="kind" type="string" value="yard:pool"/>
   <property name="variant" type="int" value="2"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="47" type="yard:pool">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="frame" type="int" value="2"/>
   <property name="kind" type="string" value="yard:pool"/>
   <property name="variant" type="int" value="2"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="yard:lawn" type="corner" tile="-1">
   <wangcolor name="lawn" color="#ff4040" tile="-1" probability="1"/>
   <wangcolor name="pool" color="#40e040" tile="-1" probability="1"/>
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="25" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
