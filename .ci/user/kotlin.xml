<?xml version="1.0" encoding="UTF-8"?>
<!-- Resolves the Kotlin compiler for .ci/install. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>demo</groupId>
  <artifactId>kotlin</artifactId>
  <version>1</version>

  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compiler</artifactId>
      <version>2.4.21</version>
    </dependency>
  </dependencies>
</project>
