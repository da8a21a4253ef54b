package dev.furrow.lab;

import java.io.IOException;
import java.io.InputStream;

/** Passes bytes on, and remembers the last that is not white space or half of a wide character. */
final class EndWatch extends InputStream {
  private final InputStream in;
  private byte last;

  EndWatch(InputStream in) {
    this.in = in;
  }

  boolean endsWithQuote() {
    return last == '"';
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int count = in.read(bytes, from, length);
    for (int i = from + count - 1; i >= from; i--) {
      if ((bytes[i] & 0xFF) > ' ') {
        last = bytes[i];
        break;
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
