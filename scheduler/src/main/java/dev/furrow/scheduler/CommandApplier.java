package dev.furrow.scheduler;

import static dev.furrow.scheduler.CommandBuffer.DESTROY;
import static dev.furrow.scheduler.CommandBuffer.HEAD;
import static dev.furrow.scheduler.CommandBuffer.NO_CALLBACK;
import static dev.furrow.scheduler.CommandBuffer.REMOVE;
import static dev.furrow.scheduler.CommandBuffer.SET_PARTS;
import static dev.furrow.scheduler.CommandBuffer.SPAWN_PARTS;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.storage.BundleType;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Change;
import dev.furrow.storage.Rows;
import dev.furrow.storage.Runs;
import dev.furrow.storage.Storage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Carries out recorded commands. Only the thread that holds the world may call it. */
final class CommandApplier {
  /** An entity whose callback is due. */
  record Birth(Entity entity, BiConsumer<Entity, Commands> callback) {}

  /** By op. */
  private static final Change[] CHANGES = {Change.SPAWN, Change.SET, Change.REMOVE, Change.DESTROY};

  private final Catalog catalog;
  private final Rows rows;
  private final Runs runs;
  private @Nullable Birth birth;
  private long skipped;

  CommandApplier(Storage storage) {
    this.catalog = storage.catalog();
    this.rows = storage.rows();
    this.runs = storage.runs();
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

  /** Applies a command and the like ones that follow it, and returns where the next starts. */
  int applyNext(CommandBuffer buffer, int at, int end) {
    long[] words = buffer.words.words();
    long head = words[at];
    int op = CommandBuffer.op(head);
    int operand = CommandBuffer.operand(head);
    if (op == SPAWN_PARTS || op == SET_PARTS) {
      applyParts(buffer, op, at, operand);
      return operand;
    }
    BundleType part = op == DESTROY ? null : catalog.bundle(operand);
    int stride = part == null || op == REMOVE ? HEAD : HEAD + part.words();
    int count = 1;
    for (int next = at + stride; next < end && words[next] == head; next += stride) {
      count++;
    }
    skipped += runs.apply(CHANGES[op], part, words, at + 1, stride, count);
    return at + count * stride;
  }

  private void applyParts(CommandBuffer buffer, int op, int at, int end) {
    long[] words = buffer.words.words();
    long subject = words[at + 1];
    if (op == SET_PARTS) {
      skipped += rows.setParts(subject, words, at + HEAD, end) ? 0 : 1;
      return;
    }
    long handle = rows.spawnParts(words, at + HEAD, end);
    if (subject != NO_CALLBACK) {
      birth = new Birth(new Entity(handle), buffer.callbacks.get((int) subject));
    }
  }
}
