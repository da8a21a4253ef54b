package dev.furrow.app.scene;

import dev.furrow.Catalogue;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonToken;

/** One pass over one file. */
final class SceneFile {
  private enum Key {
    PRESETS,
    ENTITIES
  }

  private static final Choices<Key> KEYS = Choices.keys("a scene", List.of(Key.values()));

  private final Tokens in;
  private final DraftReader drafts;
  private final Presets presets;
  private final Assembler assembler;

  SceneFile(Tokens in, Catalogue catalogue, Map<String, Integer> outerNames) {
    this.in = in;
    this.drafts = new DraftReader(in, new TypeNames(catalogue));
    this.presets = new Presets(in.source, catalogue);
    this.assembler = new Assembler(in.source, presets, outerNames);
  }

  List<SceneEntity> read() {
    if (in.parser.nextToken() == null) {
      throw in.source.error(1, "The file is empty. A scene is an object: {\"entities\": []}.");
    }
    in.expectObject("A scene");
    int seen = 0;
    for (String word = in.nextKey(); word != null; word = in.nextKey()) {
      Key key = KEYS.get(word, in);
      seen = in.once(seen, key, word);
      in.toValue();
      if (in.at(JsonToken.VALUE_NULL)) {
        continue;
      }
      switch (key) {
        case PRESETS -> presets.read(in, drafts);
        case ENTITIES -> {
          in.expectArray("\"entities\"");
          while (in.nextElement()) {
            readEntity(-1);
          }
        }
      }
    }
    if (in.parser.nextToken() != null) {
      throw in.error("There is more after the scene's closing brace. A file holds one scene.");
    }
    return assembler.finish();
  }

  private void readEntity(int parent) {
    int index = assembler.reserve();
    assembler.put(index, parent, drafts.entity(() -> readEntity(index)));
  }
}
