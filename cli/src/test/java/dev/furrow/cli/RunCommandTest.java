package dev.furrow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("slow")
class RunCommandTest {
  private static final String SMALL = "run particles --entities 2000 --ticks 20";

  @Test
  void jsonIsOneObjectWithThePromisedFields() {
    JsonNode report = json(SMALL + " --threads 3");

    assertThat(report.propertyNames())
        .containsExactly(
            "example",
            "entities",
            "ticks",
            "firstTick",
            "threads",
            "simd",
            "seconds",
            "checksum",
            "results");
    assertThat(report.get("example").stringValue()).isEqualTo("particles");
    assertThat(report.get("entities").intValue()).isEqualTo(2000);
    assertThat(report.get("ticks").intValue()).isEqualTo(20);
    assertThat(report.get("threads").intValue()).isEqualTo(3);
    assertThat(report.get("simd").booleanValue()).isTrue();
    assertThat(report.get("seconds").doubleValue()).isPositive();
    assertThat(report.get("checksum").stringValue()).matches("[0-9a-f]{16}");
    assertThat(report.at("/results/meanHeight").doubleValue()).isPositive();
  }

  @Test
  void seedChangesTheChecksumAndSimdDoesNot() {
    JsonNode checksum = json(SMALL).get("checksum");
    JsonNode scalar = json(SMALL + " --no-simd");

    assertThat(scalar.get("simd").booleanValue()).isFalse();
    assertThat(scalar.get("checksum")).isEqualTo(checksum);
    assertThat(json(SMALL + " --seed -5").get("checksum")).isNotEqualTo(checksum);
  }

  @Test
  void textGivesThroughputAndTheSameChecksumAsJson() {
    assertThat(text(SMALL + " --threads 1"))
        .startsWith("particles: 2,000 entities, 20 ticks, 1 thread, SIMD on")
        .containsPattern("throughput +[0-9,.]+ (million )?entities a second")
        .containsPattern("checksum +" + json(SMALL).get("checksum").stringValue());
  }

  @Test
  void emptyRunsReportNoNonsense() {
    assertThat(text("run particles --entities 0 --ticks 2"))
        .contains("0 entities")
        .doesNotContain("NaN", "Infinity");
    assertThat(text("run particles --entities 5 --ticks 0"))
        .contains("0 ticks")
        .doesNotContain("NaN", "Infinity");
  }

  @Test
  void posesPrintsALineForEachEntityWithAPose() {
    assertThat(text("run poses").lines().filter(line -> line.contains(" is at ")))
        .satisfiesExactly(
            line -> assertThat(line).endsWith("[x=1.0, y=2.0, z=3.0]"),
            line -> assertThat(line).endsWith("[x=4.0, y=5.0, z=6.0]"));
  }

  @Test
  void posesKeepsItsLinesInsideTheJsonObject() {
    JsonNode poses = json("run poses").at("/results/poses");

    assertThat(poses.size()).isEqualTo(2);
    assertThat(poses.at("/1/entity").stringValue()).matches("\\d+v\\d+");
    assertThat(poses.at("/1/position/z").doubleValue()).isEqualTo(6);
  }

  @Test
  void sizeChoosesAnAgentModelsParameters() {
    assertThat(text("run flocking --ticks 0")).contains("200 entities", "alignment");
    assertThat(text("run flocking --ticks 0 --size large")).contains("400 entities");
  }

  @Test
  void solarCountsItsBodiesByPrefab() {
    JsonNode report = json("run solar --entities 2000 --ticks 20");

    assertThat(report.get("entities").intValue()).isEqualTo(2000);
    assertThat(report.at("/results/planets").intValue()).isEqualTo(6);
    assertThat(report.at("/results/giants").intValue()).isEqualTo(2);
    assertThat(report.at("/results/moons").intValue()).isEqualTo(7);
    assertThat(report.at("/results/rocks").intValue()).isEqualTo(1986);
    assertThat(report.at("/results/moonToEarth").doubleValue()).isCloseTo(0.36, within(1e-9));
  }

  @Test
  void solarKeepsItsNamedBodiesHoweverFewAreAskedFor() {
    assertThat(text("run solar --entities 0 --ticks 0"))
        .contains("14 entities")
        .containsPattern("rocks +0");
  }

  @Test
  void nbodyGivesItsEnergiesToNineDecimals() {
    assertThat(text("run nbody"))
        .containsPattern("energyBefore +-0\\.169075164")
        .containsPattern("energyAfter +-0\\.169087605");
    JsonNode results = json("run nbody").get("results");
    assertThat(results.get("energyBefore").doubleValue()).isCloseTo(-0.169075164, within(0.5e-9));
    assertThat(results.get("energyAfter").doubleValue()).isCloseTo(-0.169087605, within(0.5e-9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"colony", "nbody", "particles", "solar"})
  void pngIsAPictureOfTheLastFrame(String example, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("last frame.png");

    Outcome.of("run", example, "--entities=2000", "--ticks=100", "--png=" + file).success();

    BufferedImage image = ImageIO.read(file.toFile());
    assertThat(image.getWidth()).isEqualTo(1600);
    assertThat(image.getHeight()).isEqualTo(900);
    int[] pixels = image.getRGB(0, 0, 1600, 900, null, 0, 1600);
    assertThat(Arrays.stream(pixels).distinct().count()).isGreaterThan(100);
  }

  private static String text(String command) {
    return Outcome.of(command.split(" ")).success();
  }

  private static JsonNode json(String command) {
    return JsonMapper.shared()
        .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .readTree(text(command + " --json"));
  }
}
