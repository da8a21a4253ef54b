package dev.furrow.storage.code;

import static dev.furrow.storage.code.Support.offHeap;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * Reads and writes of one field of a wide component. A segment's own methods take some hundred
 * nanoseconds wherever C2 has not inlined them: in code that it has yet to compile, and past its
 * budget for one method. These are compiled once, early, and a call of one takes two or three.
 *
 * <p>The assertions make each too long for C1 to inline.
 */
public final class WideAccess {
  private WideAccess() {}

  public static boolean getBoolean(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_BOOLEAN, at);
  }

  public static void setBoolean(MemorySegment block, long at, boolean value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_BOOLEAN, at, value);
  }

  public static byte getByte(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_BYTE, at);
  }

  public static void setByte(MemorySegment block, long at, byte value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_BYTE, at, value);
  }

  public static short getShort(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_SHORT_UNALIGNED, at);
  }

  public static void setShort(MemorySegment block, long at, short value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_SHORT_UNALIGNED, at, value);
  }

  public static char getChar(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_CHAR_UNALIGNED, at);
  }

  public static void setChar(MemorySegment block, long at, char value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_CHAR_UNALIGNED, at, value);
  }

  public static int getInt(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_INT_UNALIGNED, at);
  }

  public static void setInt(MemorySegment block, long at, int value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_INT_UNALIGNED, at, value);
  }

  public static long getLong(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_LONG_UNALIGNED, at);
  }

  public static void setLong(MemorySegment block, long at, long value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_LONG_UNALIGNED, at, value);
  }

  public static float getFloat(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_FLOAT_UNALIGNED, at);
  }

  public static void setFloat(MemorySegment block, long at, float value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_FLOAT_UNALIGNED, at, value);
  }

  public static double getDouble(MemorySegment block, long at) {
    assert at >= 0 && at < block.byteSize() : at;
    return offHeap(block).get(JAVA_DOUBLE_UNALIGNED, at);
  }

  public static void setDouble(MemorySegment block, long at, double value) {
    assert at >= 0 && at < block.byteSize() : at;
    offHeap(block).set(JAVA_DOUBLE_UNALIGNED, at, value);
  }
}
