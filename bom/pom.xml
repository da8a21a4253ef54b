<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, or importing it would also fix a project's versions of JUnit and Jackson. -->
  <groupId>dev.furrow</groupId>
  <artifactId>furrow-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for Furrow and all its add-ons.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-archetype</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-storage</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-query</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-scheduler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-app</artifactId>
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
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-logic</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-snapshot</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.furrow</groupId>
        <artifactId>furrow-spatial</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <!-- `mvn spotless:check` fails in a module that does not know the prefix. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.12.0</version>
      </plugin>
    </plugins>
  </build>
</project>
