<?xml version="1.0" encoding="UTF-8"?>
<!-- undercroft-checksum ba9d58f7 -->
<tileset version="1.8" name="version-1-export-tiles" tilewidth="80" tileheight="120" spacing="0" margin="0" tilecount="1056" columns="32" objectalignment="unspecified">
 <tileoffset x="-8" y="16"/>
 <properties>
  <property name="undercroft" type="int" value="1"/>
 </properties>
 <image source="version-1-export-tiles.png" width="2560" height="3960"/>
 <tile id="0" type="stone">
  <properties>
   <property name="Buildable" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="stone"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="14" type="brick-wall">
  <properties>
   <property name="BlocksFlying" type="bool" value="true"/>
   <property name="BlocksSight" type="bool" value="true"/>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="brick-wall"/>
   <property name="zone" type="string" value="North"/>
  </properties>
 </tile>
 <tile id="17" type="brick-wall">
  <properties>
   <property name="BlocksFlying" type="bool" value="true"/>
   <property name="BlocksSight" type="bool" value="true"/>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="brick-wall"/>
   <property name="zone" type="string" value="West"/>
  </properties>
 </tile>
 <tile id="60" type="low-wall">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="low-wall"/>
   <property name="low" type="bool" value="true"/>
   <property name="zone" type="string" value="South"/>
  </properties>
 </tile>
 <tile id="75" type="door">
  <properties>
   <property name="BlocksFlying" type="bool" value="true"/>
   <property name="BlocksSight" type="bool" value="true"/>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Door" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="door"/>
   <property name="open" type="bool" value="true"/>
   <property name="zone" type="string" value="East"/>
  </properties>
 </tile>
 <tile id="89" type="steel-door">
  <properties>
   <property name="BlocksFlying" type="bool" value="true"/>
   <property name="BlocksSight" type="bool" value="true"/>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Door" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="steel-door"/>
   <property name="zone" type="string" value="West"/>
  </properties>
 </tile>
 <tile id="134" type="torch">
  <properties>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="torch"/>
   <property name="zone" type="string" value="North"/>
  </properties>
 </tile>
 <tile id="142" type="sign">
  <properties>
   <property name="Sign" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="sign"/>
   <property name="zone" type="string" value="North"/>
  </properties>
 </tile>
 <tile id="312" type="stairs-down">
  <properties>
   <property name="Stairs" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="stairs-down"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="482" type="start">
  <properties>
   <property name="Marker" type="bool" value="true"/>
   <property name="Start" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="start"/>
   <property name="zone" type="string" value="Top"/>
  </properties>
 </tile>
 <tile id="486" type="marker">
  <properties>
   <property name="Marker" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="marker"/>
   <property name="zone" type="string" value="Top"/>
  </properties>
 </tile>
 <tile id="1024" type="cellar:slate">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="cellar:slate"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="1025" type="own:bench">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Stacks" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="own:bench"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="1026" type="own:bench">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Stacks" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="own:bench"/>
   <property name="part.1" type="int" value="1"/>
   <property name="part.2" type="int" value="0"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="1034" type="own:idol">
  <properties>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="own:idol"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="1038" type="lost:organ">
  <properties>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="lost:organ"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
</tileset>
