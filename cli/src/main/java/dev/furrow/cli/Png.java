package dev.furrow.cli;

import dev.furrow.examples.Picture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Saves pictures. */
final class Png {
  private Png() {}

  static void write(Picture picture, Path file) {
    var image = new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, picture.width(), picture.height(), picture.pixels(), 0, picture.width());
    // The default cache adds a shutdown hook, which is refused after Ctrl-C.
    try (OutputStream stream = Files.newOutputStream(file);
        var cached = new MemoryCacheImageOutputStream(stream)) {
      ImageIO.write(image, "png", cached);
    } catch (IOException e) {
      throw new Mistake("Cannot write " + file + " (" + e.getMessage() + "). Choose another path.");
    }
  }
}
