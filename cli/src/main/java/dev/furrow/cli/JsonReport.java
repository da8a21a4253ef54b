package dev.furrow.cli;

import dev.furrow.examples.Example;
import dev.furrow.examples.Report;
import dev.furrow.examples.Settings;
import java.util.HexFormat;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A report for programs. These names are a promise to scripts that read them. */
record JsonReport(
    String example,
    long entities,
    int ticks,
    long firstTick,
    int threads,
    boolean simd,
    double seconds,
    String checksum,
    Map<String, Object> results) {

  static String of(Example example, Settings settings, Report report) {
    return JsonMapper.shared()
        .writeValueAsString(
            new JsonReport(
                example.toString(),
                report.entities(),
                report.ticks(),
                report.firstTick(),
                settings.threads(),
                settings.simd(),
                report.seconds(),
                HexFormat.of().toHexDigits(report.checksum()),
                report.results()));
  }
}
