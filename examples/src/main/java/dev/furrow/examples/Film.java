package dev.furrow.examples;

/** Adds up light without limit, and then develops it into a picture with a halo on bright parts. */
public final class Film {
  private static final Colour NIGHT = new Colour(0.001f, 0.0015f, 0.005f);
  private static final float HALO_STRENGTH = 0.12f;
  private static final float HALO_REACH = 0.95f;

  /** An amount of light, on a linear scale. */
  public record Colour(float red, float green, float blue) {
    /** Returns the colour that is a share of the way to another. */
    public Colour towards(Colour other, float share) {
      return new Colour(
          red + (other.red - red) * share,
          green + (other.green - green) * share,
          blue + (other.blue - blue) * share);
    }
  }

  private final int width;
  private final int height;
  private final float[] red;
  private final float[] green;
  private final float[] blue;

  /** Makes an unexposed film, of a size in pixels. */
  public Film(int width, int height) {
    this.width = width;
    this.height = height;
    red = new float[width * height];
    green = new float[width * height];
    blue = new float[width * height];
  }

  /** Shares a point of light between the four nearest pixels. Light outside the frame is lost. */
  public void expose(float x, float y, Colour colour) {
    if (x >= 0 && x < width - 1 && y >= 0 && y < height - 1) {
      int column = (int) x;
      int row = (int) y;
      int pixel = row * width + column;
      float right = x - column;
      float down = y - row;
      add(pixel, colour, (1 - right) * (1 - down));
      add(pixel + 1, colour, right * (1 - down));
      add(pixel + width, colour, (1 - right) * down);
      add(pixel + width + 1, colour, right * down);
    }
  }

  /** Returns the picture, with all light multiplied by the exposure. */
  public Picture develop(float exposure) {
    int[] pixels = new int[width * height];
    develop(red, exposure, NIGHT.red(), pixels);
    develop(green, exposure, NIGHT.green(), pixels);
    develop(blue, exposure, NIGHT.blue(), pixels);
    return new Picture(width, height, pixels);
  }

  /** Shifts one channel into the low byte of each pixel. */
  private void develop(float[] light, float exposure, float night, int[] pixels) {
    float[] halo = blurred(light);
    for (int i = 0; i < pixels.length; i++) {
      float total = night + exposure * (light[i] + HALO_STRENGTH * halo[i]);
      // Bright light nears white and never clips. The root stands in for a screen's gamma.
      pixels[i] = (pixels[i] << 8) | (int) (255 * Math.sqrt(total / (1 + total)));
    }
  }

  private void add(int pixel, Colour colour, float share) {
    red[pixel] += colour.red() * share;
    green[pixel] += colour.green() * share;
    blue[pixel] += colour.blue() * share;
  }

  private float[] blurred(float[] light) {
    float[] blurred = light.clone();
    for (int y = 0; y < height; y++) {
      smear(blurred, y * width, 1, width);
      smear(blurred, (y + 1) * width - 1, -1, width);
    }
    for (int x = 0; x < width; x++) {
      smear(blurred, x, width, height);
      smear(blurred, (height - 1) * width + x, -width, height);
    }
    return blurred;
  }

  private static void smear(float[] light, int first, int step, int count) {
    float carried = 0;
    for (int i = 0; i < count; i++) {
      int pixel = first + i * step;
      carried = carried * HALO_REACH + light[pixel] * (1 - HALO_REACH);
      light[pixel] = carried;
    }
  }
}
