<?xml version="1.0" encoding="UTF-8"?>
<!-- undercroft-checksum bcafa937 -->
<tileset version="1.8" name="version-2-defense-export-atlas" tilewidth="80" tileheight="120" spacing="0" margin="0" tilecount="20" columns="5" objectalignment="unspecified">
 <tileoffset x="-8" y="16"/>
 <properties>
  <property name="undercroft" type="int" value="2"/>
 </properties>
 <image source="version-2-defense-export-atlas.png" width="400" height="480"/>
 <tile id="0" type="wood">
  <properties>
   <property name="Buildable" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="wood"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="1" type="grass">
  <properties>
   <property name="Buildable" type="bool" value="true"/>
   <property name="Ground" type="bool" value="true"/>
   <property name="Outdoors" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="grass"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="2" type="road">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="Outdoors" type="bool" value="true"/>
   <property name="Road" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="road"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="3" type="portcullis">
  <properties>
   <property name="BlocksFlying" type="bool" value="true"/>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Door" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="portcullis"/>
   <property name="zone" type="string" value="West"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="37" y="70.5">
    <properties>
     <property name="collidable" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 6,3 -26,19 -32,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="portcullis">
  <properties>
   <property name="BlocksFlying" type="bool" value="true"/>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Door" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="portcullis"/>
   <property name="open" type="bool" value="true"/>
   <property name="zone" type="string" value="West"/>
  </properties>
 </tile>
 <tile id="5" type="start">
  <properties>
   <property name="Marker" type="bool" value="true"/>
   <property name="Start" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="start"/>
   <property name="zone" type="string" value="Top"/>
  </properties>
 </tile>
 <tile id="6" type="ladder">
  <properties>
   <property name="Ladder" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="ladder"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="7" type="trapdoor">
  <properties>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="trapdoor"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="8" type="lever">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Switch" type="bool" value="true"/>
   <property name="collidable" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="lever"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="40" y="72">
    <properties>
     <property name="collidable" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 32,16 0,32 -32,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="lever">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="Switch" type="bool" value="true"/>
   <property name="collidable" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="lever"/>
   <property name="open" type="bool" value="true"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="40" y="72">
    <properties>
     <property name="collidable" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 32,16 0,32 -32,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="militia">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="militia"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="11" type="militia">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="facing" type="string" value="West"/>
   <property name="kind" type="string" value="militia"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="12" type="militia">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="facing" type="string" value="North"/>
   <property name="kind" type="string" value="militia"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="13" type="militia">
  <properties>
   <property name="Figure" type="bool" value="true"/>
   <property name="facing" type="string" value="East"/>
   <property name="kind" type="string" value="militia"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
 </tile>
 <tile id="14" type="mill:copper-roof">
  <properties>
   <property name="Roof" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="mill:copper-roof"/>
   <property name="zone" type="string" value="Top"/>
  </properties>
 </tile>
 <tile id="15" type="mill:mire">
  <properties>
   <property name="Ground" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="mill:mire"/>
   <property name="walking_cost" type="int" value="5"/>
   <property name="zone" type="string" value="Bottom"/>
  </properties>
 </tile>
 <tile id="16" type="mill:millstone">
  <properties>
   <property name="BlocksWalking" type="bool" value="true"/>
   <property name="collidable" type="bool" value="true"/>
   <property name="facing" type="string" value="South"/>
   <property name="kind" type="string" value="mill:millstone"/>
   <property name="zone" type="string" value="Center"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="40" y="72">
    <properties>
     <property name="collidable" type="bool" value="true"/>
    </properties>
    <polygon points="0,0 32,16 0,32 -32,16"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
