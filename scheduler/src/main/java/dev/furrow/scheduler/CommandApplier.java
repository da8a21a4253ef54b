package dev.furrow.scheduler;

import static dev.furrow.scheduler.CommandBuffer.ACTION;
import static dev.furrow.scheduler.CommandBuffer.DESTROY;
import static dev.furrow.scheduler.CommandBuffer.DISABLE;
import static dev.furrow.scheduler.CommandBuffer.ENABLE;
import static dev.furrow.scheduler.CommandBuffer.HEAD;
import static dev.furrow.scheduler.CommandBuffer.NO_CALLBACK;
import static dev.furrow.scheduler.CommandBuffer.REMOVE;
import static dev.furrow.scheduler.CommandBuffer.SET_PARTS;
import static dev.furrow.scheduler.CommandBuffer.SPAWN_PARTS;
import static dev.furrow.scheduler.CommandBuffer.WHOLE_ENTITY;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.storage.BundleType;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Change;
import dev.furrow.storage.Edits;
import dev.furrow.storage.Runs;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Toggles;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Carries out recorded commands. Only the thread that holds the world may call it. */
final class CommandApplier {
  /** An entity whose callback is due. */
  record Birth(Entity entity, BiConsumer<Entity, Commands> callback) {}

  /** By op. */
  private static final Change[] CHANGES = {Change.SPAWN, Change.SET, Change.REMOVE, Change.DESTROY};

  /** Their words are still in the cache when they are stored. */
  private static final int MOST_ALIKE = 256;

  private final Catalog catalog;
  private final Edits edits;
  private final Runs runs;
  private final Toggles toggles;
  private @Nullable Birth birth;
  private long skipped;

  CommandApplier(Storage storage) {
    this.catalog = storage.catalog();
    this.edits = storage.edits();
    this.runs = storage.runs();
    this.toggles = storage.toggles();
  }

  long skipped() {
    return skipped;
  }

  /** Returns the callback that the last command asked for, once. */
  @Nullable Birth takeBirth() {
    Birth due = birth;
    birth = null;
    return due;
  }

  /**
   * Applies a command and any plain ones like it that follow, and returns where the next starts.
   */
  int applyNext(CommandBuffer buffer, int at, int end) {
    long[] words = buffer.words.words();
    int op = CommandBuffer.op(words[at]);
    int operand = CommandBuffer.operand(words[at]);
    long subject = words[at + 1];
    boolean isPlainSpawn =
        op == SPAWN_PARTS && edits.arePlain(Change.SPAWN, words, at + HEAD, operand);
    int alike = isPlainSpawn ? countSpawnsAlike(words, at, end) : 0;
    if (alike > 1) {
      runs.spawnParts(words, at + HEAD, operand, operand - at, alike);
      return at + alike * (operand - at);
    }
    switch (op) {
      case SPAWN_PARTS -> spawned(edits.spawnPacked(words, at + HEAD, operand), buffer, subject);
      case SET_PARTS -> count(edits.setPacked(subject, words, at + HEAD, operand));
      case ENABLE, DISABLE ->
          count(
              toggles.setIfPresent(
                  subject, operand == WHOLE_ENTITY ? null : catalog.bundle(operand), op == ENABLE));
      case ACTION -> spawned(buffer.actions.get(operand).apply(), buffer, subject);
      default -> {
        return applyChanges(words, at, end);
      }
    }
    return op == SPAWN_PARTS || op == SET_PARTS ? operand : at + HEAD;
  }

  private int applyChanges(long[] words, int at, int end) {
    long head = words[at];
    int op = CommandBuffer.op(head);
    BundleType part = op == DESTROY ? null : catalog.bundle(CommandBuffer.operand(head));
    int stride = part == null || op == REMOVE ? HEAD : HEAD + part.words();
    if (!runs.isPlain(CHANGES[op], part)) {
      count(edits.apply(CHANGES[op], part, words, at + 1));
      return at + stride;
    }
    int count = 1;
    for (int next = at + stride; next < end && words[next] == head; next += stride) {
      count++;
    }
    skipped += runs.apply(CHANGES[op], part, words, at + 1, stride, count);
    return at + count * stride;
  }

  /** Counts the spawns from this one on that have no callback, and parts of the same types. */
  private int countSpawnsAlike(long[] words, int at, int end) {
    int stride = CommandBuffer.operand(words[at]) - at;
    int count = 0;
    for (int next = at; next < end && count < MOST_ALIKE; next += stride, count++) {
      if (CommandBuffer.op(words[next]) != SPAWN_PARTS
          || CommandBuffer.operand(words[next]) != next + stride
          || words[next + 1] != NO_CALLBACK) {
        return count;
      }
      for (int part = HEAD;
          part < stride;
          part += 1 + catalog.bundle((int) words[at + part]).words()) {
        if (words[next + part] != words[at + part]) {
          return count;
        }
      }
    }
    return count;
  }

  private void spawned(long handle, CommandBuffer buffer, long callback) {
    count(handle != Action.SKIPPED);
    if (callback != NO_CALLBACK) {
      birth = new Birth(new Entity(handle), buffer.callbacks.get((int) callback));
    }
  }

  private void count(boolean applied) {
    skipped += applied ? 0 : 1;
  }
}
