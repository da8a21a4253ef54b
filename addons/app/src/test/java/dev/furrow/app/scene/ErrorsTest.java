package dev.furrow.app.scene;

import static dev.furrow.app.scene.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.app.SceneException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a tilde is a line break, and an apostrophe is a quote. */
class ErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ~'Postion':~{} | 2: There is no component "Postion". Did you mean Position?
          'java.io.File': {} | 1: There is no component "java.io.File". Register its class
          'Size': {} | 1: There is no component "Size".
          'Twin': {} | 1: The component "Twin" is ambiguous. Write one of dev.furrow.app.scene.Fixtures.Left.Twin, dev.furrow.app.scene.Fixtures.Right.Twin.
          'Likes': {} | 1: Likes is a link, not a component. Put it under "links".
          'Name': {} | 1: Name is not given as a component. Use the key "name".
          'Frozen': {},~'frozen': {} | 2: "frozen" is given twice.
          'Frozen': true | 1: Frozen is true, but must be an object
          'Frozen': {'a': 1} | 1: There is no field "a" in Frozen. It has none.
          'Health': {~'piotns':~1} | 2: There is no field "piotns" in Health. Did you mean points?
          'Health': {'armour': 1} | 1: There is no field "armour" in Health. Use one of points, most.
          'Health': {'most': 1,~'most': 1} | 2: "most" is given twice.
          ~'Health': {~'points': -1} | 2: The constructor of Health refused it: points=-1
          'Cased': {'ID': 1} | 1: The field "ID" in Cased is ambiguous. Write one of id, iD.
          ~'Position': {~'x': 1} | 2: Position lacks the field "y", and has no default for it.
          'Position': null | 1: Position is null, but must be an object
          'Team':~'BLEU' | 2: There is no constant "BLEU" in Team. Did you mean BLUE?
          'Team': 0 | 1: Team is 0, but must be the name of a constant of Team.
          'Box': {'size': null} | 1: Box.size is null, but must be an object
          'Scalars': {'i':~1.5} | 2: Scalars.i is 1.5, but must be a whole number from -2147483648 to 2147483647.
          'Scalars': {'b': 128} | 1: Scalars.b is 128, but must be a whole number from -128 to 127.
          'Scalars': {'l': 9223372036854775808} | 1: Scalars.l is 9223372036854775808, but must be a whole
          'Scalars': {'l': 1e999999999} | 1: Scalars.l is 1e999999999, but must be a whole
          'Scalars': {'l': 1e-999999999} | 1: Scalars.l is 1e-999999999, but must be a whole
          'Scalars': {'l': 1e99999999999} | 1: Scalars.l is 1e99999999999, but must be a whole
          'Scalars': {'i': NaN} | 1: Scalars.i is NaN, but must be a whole
          'Scalars': {'f': 1e39} | 1: Scalars.f is 1e39, but must be a number that fits a float
          'Scalars': {'f': 1000000000000000000000000000000000000000} | 1: Scalars.f is 1000000000000000000000000000000000000000, but must be a number that fits
          'Scalars': {'d': -1e309} | 1: Scalars.d is -1e309, but must be a number that fits a double
          'Scalars': {'d': '1,5'} | 1: Scalars.d is the text "1,5", but must be a number, without quotes.
          'Scalars': {'c': 'ab'} | 1: Scalars.c is the text "ab", but must be one character
          'Scalars': {'z': 1} | 1: Scalars.z is 1, but must be true or false.
          'Label': {'text': 1} | 1: Label.text is 1, but must be text in quotes.
          'Bag': {'slots': [1,~null]} | 2: An element of Bag.slots is null, but must be a whole
          'Bag': {'owners': 'sun'} | 1: Bag.owners is the text "sun", but must be an array
          'Bag': {'extras': {}} | 1: Bag.extras has the type java.util.Map<?, ?>, which a scene cannot give.
          'Diary': {'a': 1} | 1: Diary is not a record, so a scene cannot set its fields.
          'Socket': {} | 1: Socket is not a record, and has no default.
          'Frozen': {},~'Tower': {} | 2: Tower requires Aim, which has no default.
          'Aim': {'range': 1,~'at': 'son'} | 2: There is no entity "son". Did you mean sun?
          'Aim': {'range': 1, 'at': 'star'} | 1: 2 entities of loaded scenes are named "star".
          'Between': {'left': 'sun', 'right': 'sun'} | 1: The constructor of Between refused it
          'Spawner': {~'prefab': 'ork'} | 2: There is no preset "ork". Did you mean orc?
          """)
  void wrongComponentIsReported(String json, String message) {
    assertRefused("{'entities': [{'components': {" + json + "}}]}", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {~'childs': []} | 2: There is no key "childs" in an entity. Use one of name, preset, components, links, children.
          {'name': 'a',~'Name': 'b'} | 2: "Name" is given twice.
          {},~3 | 2: An entity is 3, but must be an object
          {'name': 3} | 1: The name is 3, but must be text in quotes.
          {~'preset': 'Orc'} | 2: There is no preset "Orc". Did you mean orc?
          {'preset': 'ghost', 'components': {'Position': {'x': 1}}} | 1: Position lacks the field "y"
          {~'preset': 'fort'} | 2: Turret requires Aim, which has no default.
          {'links': {~'Lieks': []}} | 2: There is no link "Lieks". Did you mean Likes?
          {'links': {'Frozen': []}} | 1: Frozen is a component, not a link.
          {'links': {'Likes': [],~'Likes': []}} | 2: "Likes" is given twice.
          {'links': {'Likes': [~{'value': {}}]}} | 2: This Likes link has no target.
          {'links': {'Likes': [null]}} | 1: A link's target is null, but must be an entity's name.
          {'links': {'Likes': {'too': 'sun'}}} | 1: There is no key "too" in a link. Did you mean to?
          {'links': {'Owes':~'sun'}} | 2: Owes lacks the field "witness"
          {'links': {'Likes': ['sun',~'sun']}} | 2: Line 1 has a Likes link to "sun" already.
          {'links': {'ChildOf': ['a',~'b']}} | 2: ChildOf is ONE_TO_MANY, so an entity has one target.
          {'links': {'Married': 'sun'}},~{'links': {'Married': 'sun'}} | 2: Line 1 has a ONE_TO_ONE Married link to "sun" already.
          {'links': {'Likes':~'bbo'}},~{'name': 'bob'} | 2: There is no entity "bbo". Did you mean bob?
          {'name': 'a'},~{'name': 'a'},~{'links': {'Likes': 'a'}} | 3: "a" matches 2 entities, at lines 1, 2.
          {'name': 'car', 'children': [{'name': 'wheel'}],~'links': {'Likes': 'car/whel'}} | 2: There is no entity "car/whel". Did you mean car/wheel?
          {'children': [~{'links': {'ChildOf': 'sun'}}]} | 2: This entity is a child of the one at line 1 already.
          {'name': 'a',~'links': {'ChildOf': 'a'}} | 2: This ChildOf link would make an entity its own ancestor.
          {'links': {'ChildOf': 'b'}},~{'links': {'ChildOf': 'b'},~'children': [{'name': 'b'}]} | 2: This ChildOf link would make
          """)
  void wrongEntityIsReported(String json, String message) {
    assertRefused("{'entities': [" + json + "]}", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'a': {},~'a': {} | 2: "a" is given twice.
          ~' ': {} | 2: This preset's name is blank.
          ~'orc': {} | 2: The world has a prefab named "orc" already.
          'a': {~'extend': 'b'} | 2: There is no key "extend" in a preset. Did you mean extends?
          'a': {~'extends': 'trol'}, 'troll': {} | 2: There is no preset "trol". Did you mean troll?
          'a': {'extends': 'b'},~'b': {'children': [{'preset': 'a'}]} | 2: Presets depend on themselves: a -> b -> a.
          'a': {'components': {'Spawner': {'prefab': 'a'}}} | 1: Presets depend on themselves: a -> a.
          'a': {'children': [{'preset': 'orc', 'children': [~{'preset': 'orc'}]}]} | 2: Prefab orc would contain itself.
          ~'gun': {'extends': 'made', 'children': [{'components': {'Turret': {}}}]} | 2: Turret requires Aim
          'a': {'components': {'Aim': {'range': 1,~'at': 'sun'}}} | 2: A preset cannot name the entity "sun".
          'a': {'components': {~'Waypoint': []}} | 2: A preset cannot hold an empty list of Waypoint.
          """)
  void wrongPresetIsReportedThoughUnused(String json, String message) {
    assertRefused("{'presets': {" + json + "}}", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | 1: The file is empty.
          [] | 1: A scene is an array, but must be an object
          {~'entites': []} | 2: There is no key "entites" in a scene. Did you mean entities?
          {'entities': [],~'entities': []} | 2: "entities" is given twice.
          {}~{} | 2: There is more after the scene's closing brace.
          {'entities': [{}~{}]} | 2: This is not valid JSON. Unexpected character ('{' (code 123)): was expecting comma
          {~'entities': [~{} | 3: This is not valid JSON. Unexpected end-of-input: expected close marker for Array (start marker at line 2).
          """)
  void wrongFileIsReported(String json, String message) {
    assertRefused(json, message);
  }

  @Test
  void limitsAreHeldAndCanBeReached() {
    assertThat(read("{'entities': [" + "{'children': [".repeat(127) + "]}".repeat(128)))
        .hasSize(127);
    assertRefused(
        "{'entities': [" + "{'children': [".repeat(100_000),
        "1: Document nesting depth (257) exceeds the maximum allowed (256). See the limits");
    assertRefused("{'entities': [{'name': '" + "a".repeat(1_100_000) + "'}]}", "1: String value");

    IntFunction<String> backward = i -> "'p%d': {'extends': 'p%d'}".formatted(i + 1, i);
    IntFunction<String> forward = i -> "'p%d': {'extends': 'p%d'}".formatted(i, i + 1);
    assertThat(read(presets("'p0': {}", 63, backward))).isEmpty();
    assertThat(read(presets("'p63': {}", 63, forward))).isEmpty();
    assertRefused(presets("'p0': {}", 64, backward), "65: Presets build on one another more");
    assertRefused(presets("'p5000': {}", 5000, forward), "65: Presets build on one another more");

    IntFunction<String> doubling =
        i -> "'p%d': {'children': [{'preset': 'p%d'}, {'preset': 'p%d'}]}".formatted(i + 1, i, i);
    assertRefused(presets("'p0': {}", 60, doubling), "14: Preset \"p13\" has more than 10000");
  }

  @Test
  void hugeNameIsCutShortInTheMessage() {
    assertThatThrownBy(() -> read("{'entities': [{'preset': '" + "o".repeat(900_000) + "'}]}"))
        .message()
        .hasSizeLessThan(200);
  }

  private static String presets(String first, int count, IntFunction<String> others) {
    return IntStream.range(0, count)
        .mapToObj(others)
        .collect(Collectors.joining(",~", "{'presets': {" + first + ",~", "}}"))
        .replace('~', '\n');
  }

  private static void assertRefused(String json, String message) {
    SceneException error =
        catchThrowableOfType(SceneException.class, () -> read(json.replace('~', '\n')));
    assertThat(error).hasMessageStartingWith("forest.json:" + message);
    assertThat(error.file()).isEqualTo("forest.json");
    assertThat(message).startsWith(error.line() + ":");
  }
}
