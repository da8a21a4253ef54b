package dev.furrow.spi.view;

/** A copy of a world at one tick. Close it to give its memory back. */
public interface FrozenView extends WorldView, AutoCloseable {
  @Override
  void close();
}
