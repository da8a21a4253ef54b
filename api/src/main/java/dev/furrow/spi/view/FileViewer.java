package dev.furrow.spi.view;

import java.io.IOException;
import java.nio.file.Path;

/** A service that reads saved worlds, so that one add-on can show what another wrote. */
public interface FileViewer {
  /** Reads a whole file. It needs none of the classes that the file names. */
  FrozenView view(Path file) throws IOException;
}
