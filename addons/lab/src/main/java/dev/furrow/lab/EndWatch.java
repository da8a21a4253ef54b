package dev.furrow.lab;

import java.io.IOException;
import java.io.InputStream;

/** Passes bytes on, and counts the quotes at their end. */
final class EndWatch extends InputStream {
  private final InputStream in;
  private long quotes;

  EndWatch(InputStream in) {
    this.in = in;
  }

  /** Passes over white space, and the zeros of wide characters. */
  long quotesAtEnd() {
    return quotes;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int count = in.read(bytes, from, length);
    int found = 0;
    int at = from + count - 1;
    for (; at >= from && (bytes[at] == '"' || (bytes[at] & 0xFF) <= ' '); at--) {
      found += bytes[at] == '"' ? 1 : 0;
    }
    quotes = found + (at < from ? quotes : 0);
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
