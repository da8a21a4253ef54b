package dev.furrow.inspector.browser;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Group;
import dev.furrow.Lookup;
import dev.furrow.Name;
import dev.furrow.Runner;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.inspector.Inspector;
import dev.furrow.inspector.Village;
import dev.furrow.inspector.Village.Position;
import dev.furrow.snapshot.Rollback;
import dev.furrow.snapshot.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.WheelInput;
import org.openqa.selenium.support.ui.Select;

class PageTest {
  private static final String MARKUP = "<img src=x onerror=\"document.title='run'\"><b id=made>";

  private static Browser browser;

  private record Note(String text) {}

  private record Reading(double x, double y, Object label) implements Component {}

  private final World world = World.builder().threads(1).build();
  private final Inspector inspector = Inspector.startQuietly(world);

  @BeforeAll
  static void launch() {
    browser = new Browser();
  }

  @AfterAll
  static void quit() {
    browser.close();
  }

  @AfterEach
  void thePageLoggedNoError() {
    try (world) {
      assertThat(browser.leave()).isEmpty();
    }
  }

  @Test
  void searchesPagesAndFollowsLinksWithLiveValues() {
    Village village = new Village(world);
    Village.crowd(world, 120);
    browser.open(inspector.url());
    browser.awaitText("#range", "1–50 of 123");

    browser.find("#next").click();
    browser.find("#next").click();
    browser.awaitText("#range", "101–123 of 123");

    browser.find("#search").sendKeys("smith");
    browser.awaitText("#range", "1–1 of 1");
    browser.find("tbody tr").click();
    browser.awaitText("#facts", "Mood.TIRED 2 LOGICS 1. Count friend 1v1 \"Baker\" steps 0");

    world.tick();
    browser.awaitText("#facts", "steps 1");
    browser.awaitText("tbody", "2.000 2.000");

    browser.find("#facts [data-entity='2v1']").click();
    browser.awaitText("#facts", "PARENT 0v1 \"Smith\"");
    world.destroy(village.house);
    browser.awaitText("#facts", "It is not alive.");
  }

  @Test
  void worksFromTheKeyboardAlone() {
    new Village(world);
    try (var _ = Runner.of(world, 0.01).start()) {
      browser.open(inspector.url());
      browser.awaitText("#state", "Running");

      browser.press("p");
      browser.awaitText("#state", "Paused");
      browser.press("/", "position");
      browser.awaitText("#range", "of 2");
      browser.press(Keys.TAB, Keys.ARROW_DOWN, Keys.ENTER);
      browser.awaitText("#entity-title", "\"Smith\"");

      long tick = Long.parseLong(browser.text("#tick").replace(",", ""));
      browser.press("s");
      browser.awaitText("#facts", "steps " + (tick + 1));
      browser.press(Keys.ESCAPE);
      assertThat(browser.find("#entity").isDisplayed()).isFalse();

      browser.press("1", Keys.ARROW_RIGHT);
      browser.awaitText("#sample", "All 2 entities");
      browser.await(
          "the plot to be reached by Tab",
          () -> {
            browser.press(Keys.TAB);
            return browser.run("return document.activeElement.id").equals("canvas");
          });
      browser.press("-", Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ENTER);
      browser.awaitText("#entity-title", "\"Baker\"");

      browser.press("4");
      browser.awaitText("#memory", "sky \"grey\"");
      browser.press("p");
      browser.awaitText("#state", "Running");
    }
  }

  @Test
  void aMillionAreSampledUntilZoomedInAndAClickSelectsThePointUnderIt() {
    Village.crowd(world, 1_000_000);
    browser.open(inspector.url().resolve("#view=picture"));
    browser.awaitText("#sample", "of about 1,000,000");
    assertThat(browser.text("#sample")).startsWith("Sampled");
    WebElement canvas = browser.find("#canvas");

    browser.act().scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(canvas), 0, -1500).perform();
    browser.awaitText("#sample", "entities in view");
    int centre = clickCentre(canvas, -1);
    assertThat(centre % 1000).isBetween(490, 510);
    assertThat(centre / 1000).isBetween(490, 510);

    browser.act().dragAndDropBy(canvas, 200, 0).perform();
    assertThat(centre - clickCentre(canvas, centre)).isBetween(2, 20);

    browser.find("#fit").click();
    new Select(browser.find("#colour")).selectByVisibleText("Position.y");
    browser.awaitText("#sample", "Sampled");
    browser.awaitText("#legend", "999");
  }

  @Test
  void focusStaysInTheTableOnAShorterPage() {
    Village.crowd(world, 52);
    browser.open(inspector.url());

    browser.find("tbody tr:nth-child(9) button").sendKeys(Keys.PAGE_DOWN);
    browser.awaitText("#range", "51–52 of 52");
    browser.press(Keys.ENTER);

    browser.awaitText("#entity-title", "51v1");
  }

  @Test
  @SuppressWarnings("UnnecessaryStringBuilder") // Unlike a string, it is shown without quotes.
  void extremeValuesLeaveTheRestOfThePictureUsable() {
    world.spawn(new Reading(0, 0.3, new StringBuilder("1.5 apples")));
    world.spawn(new Reading(1, 0.1 + 0.2, ""));
    world.spawn(new Reading(2, 0.3, ""));
    world.spawn(new Reading(Double.MAX_VALUE, 0.3, ""));
    world.spawn(new Reading(Double.NaN, 0.3, ""));
    browser.open(inspector.url());
    browser.awaitText("tbody", "1.5 apples");

    browser.press("2");
    browser.awaitText("#sample", "1 more is at NaN or infinity. 1 is too far out to draw.");
    browser.await(
        "the middle one to be in the middle",
        () -> {
          browser.act().moveToElement(browser.find("#canvas")).click().perform();
          return browser.text("#entity-title").contains("1v1");
        });
    browser.press("+");
    browser.awaitText("#sample", "All 1 entity in view");
  }

  @Test
  void aFittedPictureSaysWhatItLeavesOutAndItsLegendTellsItsEndsApart() {
    world.spawn(2_000, i -> new Reading(i, 5_000 + i % 2, ""));
    world.spawn(new Reading(1e9, 5_000, ""));
    browser.open(inspector.url().resolve("#view=picture"));

    browser.awaitText("#sample", "All 2,001 entities. 1 stray is out of view.");
    new Select(browser.find("#colour")).selectByVisibleText("Reading.y");
    browser.awaitText("#legend", "5,000 5,001");
  }

  @Test
  void noArrowCrossesAStage() {
    world.schedule(each(Village::walk));
    for (int i = 0; i < 5; i++) {
      world.schedule(once(PageTest::look).named("look ".repeat(1 + 20 * (4 - i))));
    }
    world.schedule(once((Edit _) -> {}).named("last"));
    browser.open(inspector.url().resolve("#view=schedule"));
    browser.find(".edge");

    assertThat(
            browser.run(
                """
                const origin = document.getElementById('arrows').getBoundingClientRect();
                const boxes = [...document.querySelectorAll('.stage')].map((stage) => stage.getBoundingClientRect());
                return [...document.querySelectorAll('.edge')]
                  .flatMap((edge) => Array.from({ length: edge.getTotalLength() }, (_, i) => edge.getPointAtLength(i)))
                  .map(({ x, y }) => [x + origin.left, y + origin.top])
                  .filter(([x, y]) => boxes.some((box) => x > box.left && x < box.right && y > box.top + 1 && y < box.bottom - 1))
                  .length
                """))
        .isEqualTo(0L);
  }

  @Test
  void scrubbingPausesAndShowsThePast() {
    Village.crowd(world, 1);
    world.schedule(each(Village::walk));
    try (Rollback ring = Rollback.of(world, 10)) {
      for (int i = 0; i < 20; i++) {
        world.tick();
        ring.capture();
      }
      browser.open(inspector.url().resolve("#entity=0v1"));
      browser.awaitText("#facts", "y 20.0");
      browser.awaitText("#moment", "Now");

      browser.find("#scrub").sendKeys(Keys.HOME);
      browser.awaitText("#moment", "Tick 11");
      browser.awaitText("#facts", "y 11.0");
      browser.find("#scrub").sendKeys(Keys.END);
      browser.awaitText("#facts", "y 20.0");
    }
  }

  @Test
  void theWorldsTextStaysTextAndNothingComesFromElsewhere() {
    world.spawn(new Name(MARKUP), new Position(0, 0));
    world.setResource(new Note(MARKUP));
    world.schedule(once((Tick _) -> {}).named(MARKUP).in(Group.named(MARKUP)));
    browser.open(inspector.url().resolve("#entity=0v1"));

    browser.awaitText("tbody", MARKUP);
    browser.awaitText("#entity", MARKUP);
    browser.press("3");
    browser.awaitText(".system", MARKUP);
    browser.press("4");
    browser.awaitText(".section", MARKUP);

    assertThat(
            browser.run(
                "return document.querySelectorAll('#made, img:not([src=\"icon.svg\"])').length"))
        .isEqualTo(0L);
    assertThat(
            (List<?>)
                browser.run(
                    "return performance.getEntriesByType('resource').map((each) => each.name)"))
        .hasSizeGreaterThan(10)
        .allMatch(name -> name.toString().startsWith(inspector.url().toString()));
  }

  @Test
  void aFileOpensTheSameWayWithNoControls(@TempDir Path folder) throws IOException {
    new Village(world);
    Snapshots.save(world, folder.resolve("save"));
    try (Inspector saved = Inspector.startQuietly(folder.resolve("save"))) {
      browser.open(saved.url().resolve("#entity=0v1"));

      browser.awaitText("#state", "Saved world");
      browser.awaitText("#facts", "plea \"alms\"");
      assertThat(browser.find("#pause").isDisplayed()).isFalse();
      browser.press("2");
      browser.awaitText("#sample", "All 2 entities");
      browser.press("3");
      browser.awaitText("#stages", "no systems");
      assertThat(browser.leave()).isEmpty();
    }
  }

  @Test
  void saysWhenTheProgramHasEnded() {
    browser.open(inspector.url());
    browser.awaitText("#rows", "The world has no entities.");

    world.close();

    browser.awaitText("#problem", "The program has ended");
    browser.awaitText("#state", "Ended");
    assertThat(browser.leave()).allMatch(error -> error.contains("Failed to load resource"));
  }

  /** The pictures are left in target/screenshots, to be looked at. */
  @Test
  void everyViewFitsWideAndNarrowInLightAndDark() throws IOException {
    new Village(world);
    Village.crowd(world, 5_000);
    List<Position> log = new ArrayList<>();
    world.schedule(each(Village::walk));
    world.schedule(visit((Position p, Name _) -> log.add(p)).named("log"));
    Map<String, String> signs =
        Map.of(
            "entities", "tbody tr", "picture", ".swatch", "schedule", ".uplot", "memory", ".tile");
    try (var _ = Runner.of(world, 0.02).start()) {
      browser.open(inspector.url().resolve("#entity=0v1"));
      for (String view : signs.keySet()) {
        browser.find("#tab-" + view).click();
        browser.find("#" + view + " " + signs.get(view));
        for (int width : List.of(1280, 380)) {
          for (String theme : List.of("light", "dark")) {
            browser.look(width, 800, theme);

            browser.await(
                view + " to fit " + width,
                () ->
                    browser
                        .run(
                            "return [document.documentElement, document.getElementById(arguments[0])].every((box) => box.scrollWidth <= box.clientWidth)",
                            view)
                        .equals(true));
            browser.photograph(
                Path.of("target", "screenshots", view + "-" + width + "-" + theme + ".png"));
          }
        }
      }
    }
  }

  private static void look(Lookup<Position> positions) {}

  /** Returns the slot of the entity that is then selected, once that is not the one before. */
  private static int clickCentre(WebElement canvas, int before) {
    browser.await(
        "another entity to be selected",
        () -> {
          browser.act().moveToElement(canvas).click().perform();
          browser.act().moveToElement(canvas, 12, 12).click().perform();
          return browser.text("#entity-title").matches("Entity \\d+v1") && selected() != before;
        });
    return selected();
  }

  private static int selected() {
    return Integer.parseInt(browser.text("#entity-title").replaceAll("Entity |v1", ""));
  }
}
