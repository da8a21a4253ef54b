<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.furrow</groupId>
    <artifactId>furrow-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>furrow-examples</artifactId>
  <description>Programs that show Furrow at work, on its public API alone.</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <!-- Outside test scope, list only the library and its add-ons: `furrow classpath` prints these. -->
  <dependencies>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow-logic</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow-app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow-snapshot</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow-spatial</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow-inspector</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.furrow</groupId>
      <artifactId>furrow-lab</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.29.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
