package dev.ninegrid.fx.draw;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.function.Consumer;
import javafx.scene.paint.Color;

/** A surface that draws into a bitmap on the calling thread. Rare shapes are left to Java2D. */
public final class RasterSurface implements Surface {
    private static final int OPAQUE = 0xFF;

    private final Bitmap output;
    private final int[] pixels;
    private final int width;
    private final int height;
    private final int originX;
    private final int originY;
    private int alpha = OPAQUE;

    /** For the bitmap being drawn: the output column at which each of its columns begins. */
    private int[] columnEdges = new int[0];

    /** Whether that bitmap keeps its width and direction, so that runs can be copied straight from it. */
    private boolean copiesRuns;

    public RasterSurface(Bitmap output) {
        this(output, 0, 0);
    }

    /** The output's top left pixel has the coordinates of the origin. */
    public RasterSurface(Bitmap output, int originX, int originY) {
        this.output = output;
        this.originX = originX;
        this.originY = originY;
        pixels = output.pixels;
        width = output.width();
        height = output.height();
    }

    @Override
    public void draw(Bitmap bitmap, PixelRect part, PixelRect target, boolean mirrored) {
        int left = target.x() - originX;
        int top = target.y() - originY;
        if (part.isEmpty()
                || left >= width
                || top >= height
                || left + target.width() <= 0
                || top + target.height() <= 0) {
            return;
        }
        if (columnEdges.length <= part.width()) {
            columnEdges = new int[part.width() + 1];
        }
        double across = (double) target.width() / part.width();
        copiesRuns = target.width() == part.width() && !mirrored;
        int first = 0;
        int end = 0;
        for (int column = 0; column <= part.width(); column++) {
            int edge = clamp(left + (int) (column * across + 0.5), width);
            columnEdges[column] = edge;
            first = edge == 0 ? column : first;
            end = edge < width ? Math.min(part.width(), column + 1) : end;
        }
        double down = (double) target.height() / part.height();
        int from = clamp(top, height);
        for (int row = 0; row < part.height() && from < height; row++) {
            int to = clamp(top + (int) ((row + 1) * down + 0.5), height);
            if (to > from) {
                int start = (part.y() + row) * bitmap.width() + (mirrored ? part.right() - 1 : part.x());
                drawRow(bitmap.pixels, start, mirrored ? -1 : 1, first, end, from, to);
            }
            from = to;
        }
    }

    /** Stretches a source row over output rows. A run of opaque pixels is written once, and copied to the other rows. */
    private void drawRow(int[] source, int start, int step, int first, int end, int top, int bottom) {
        int[] edges = columnEdges;
        int line = top * width;
        int column = first;
        while (column < end) {
            int pixel = source[start + column * step];
            if (pixel == 0) {
                column++;
            } else if (pixel >>> 24 != OPAQUE || alpha != OPAQUE) {
                int left = edges[column];
                do {
                    column++;
                } while (column < end && source[start + column * step] == pixel);
                blend(left, top, edges[column], bottom, Bitmap.scaled(pixel, alpha));
            } else if (copiesRuns) {
                int from = column;
                do {
                    column++;
                } while (column < end && source[start + column] >>> 24 == OPAQUE);
                for (int row = top; row < bottom; row++) {
                    System.arraycopy(source, start + from, pixels, row * width + edges[from], column - from);
                }
            } else {
                int runStart = line + edges[column];
                int at = runStart;
                while (pixel >>> 24 == OPAQUE) {
                    int next = line + edges[++column];
                    at = repeat(pixel, at, next);
                    pixel = column < end ? source[start + column * step] : 0;
                }
                for (int row = 1; row < bottom - top; row++) {
                    System.arraycopy(pixels, runStart, pixels, runStart + row * width, at - runStart);
                }
            }
        }
    }

    /** Setting up a loop costs more than the few stores that the usual zooms need. */
    private int repeat(int pixel, int from, int to) {
        int count = to - from;
        if (count > 4) {
            Arrays.fill(pixels, from, to, pixel);
        } else if (count > 0) {
            pixels[from] = pixel;
            pixels[from + (count - 1) / 2] = pixel;
            pixels[from + count / 2] = pixel;
            pixels[to - 1] = pixel;
        }
        return to;
    }

    private void blend(int left, int top, int right, int bottom, int pixel) {
        // Out of 256, which lets a shift stand in for the division.
        int kept = 256 - (pixel >>> 24);
        for (int y = top; y < bottom; y++) {
            if (kept == 1) {
                Arrays.fill(pixels, y * width + left, y * width + right, pixel);
            } else {
                for (int at = y * width + left, end = y * width + right; at < end; at++) {
                    int under = pixels[at];
                    pixels[at] = pixel
                            + (((under & 0xFF00FF) * kept) >>> 8 & 0xFF00FF)
                            + ((under >>> 8 & 0xFF00FF) * kept & 0xFF00FF00);
                }
            }
        }
    }

    @Override
    public void fill(PixelRect area, Color color) {
        blend(
                clamp(area.x() - originX, width),
                clamp(area.y() - originY, height),
                clamp(area.right() - originX, width),
                clamp(area.bottom() - originY, height),
                Bitmap.scaled(opaqueOf(color), (int) Math.round(color.getOpacity() * alpha)));
    }

    @Override
    public void drawRotated(Bitmap bitmap, double x, double y, double scale, double radians) {
        withJava2d(graphics -> {
            graphics.translate(x, y);
            graphics.rotate(radians);
            graphics.scale(scale, scale);
            graphics.translate(-bitmap.width() / 2.0, -bitmap.height() / 2.0);
            graphics.drawImage(bitmap.asBufferedImage(), 0, 0, null);
        });
    }

    @Override
    public void fillPolygon(double[] xs, double[] ys, Color color) {
        withJava2d(graphics -> {
            graphics.setColor(toAwt(color));
            graphics.fill(pathOf(xs, ys));
        });
    }

    @Override
    public void strokePolygon(double[] xs, double[] ys, Color color, double lineWidth) {
        withJava2d(graphics -> {
            graphics.setColor(toAwt(color));
            graphics.setStroke(new BasicStroke((float) lineWidth));
            graphics.draw(pathOf(xs, ys));
        });
    }

    @Override
    public void setOpacity(double opacity) {
        alpha = (int) Math.round(opacity * OPAQUE);
    }

    @Override
    public void multiply(LightMap light) {
        int block = light.blockSide();
        int[] colors = new int[width / block + 1];
        for (int top = 0; top < height; top += block) {
            light.colorsOfBlockRow(top / block, colors);
            int bottom = Math.min(height, top + block);
            for (int column = 0; column * block < width; ) {
                int left = column * block;
                int color = colors[column];
                do {
                    column++;
                } while (column < colors.length && colors[column] == color);
                multiply(left, top, Math.min(width, column * block), bottom, color);
            }
        }
    }

    private void multiply(int left, int top, int right, int bottom, int color) {
        int red = (color >> 16 & 0xFF) + 1;
        int green = (color >> 8 & 0xFF) + 1;
        int blue = (color & 0xFF) + 1;
        for (int y = top; y < bottom; y++) {
            for (int at = y * width + left, end = y * width + right; at < end; at++) {
                int pixel = pixels[at];
                pixels[at] = (pixel & 0xFF000000)
                        | (((pixel & 0xFF0000) * red & 0xFF000000)
                                        | ((pixel & 0xFF00) * green & 0xFF0000)
                                        | ((pixel & 0xFF) * blue))
                                >>> 8;
            }
        }
    }

    private void withJava2d(Consumer<Graphics2D> drawing) {
        Graphics2D graphics = output.asBufferedImage().createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setComposite(AlphaComposite.SrcOver.derive((float) alpha / OPAQUE));
        graphics.translate(-originX, -originY);
        drawing.accept(graphics);
        graphics.dispose();
    }

    private static Path2D pathOf(double[] xs, double[] ys) {
        var path = new Path2D.Double();
        path.moveTo(xs[0], ys[0]);
        for (int i = 1; i < xs.length; i++) {
            path.lineTo(xs[i], ys[i]);
        }
        path.closePath();
        return path;
    }

    private static int opaqueOf(Color color) {
        return 0xFF000000
                | (int) Math.round(color.getRed() * 0xFF) << 16
                | (int) Math.round(color.getGreen() * 0xFF) << 8
                | (int) Math.round(color.getBlue() * 0xFF);
    }

    private static java.awt.Color toAwt(Color color) {
        return new java.awt.Color(
                (float) color.getRed(), (float) color.getGreen(), (float) color.getBlue(), (float) color.getOpacity());
    }

    private static int clamp(int value, int max) {
        return Math.max(0, Math.min(max, value));
    }
}
