package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.StyledText;
import java.awt.AlphaComposite;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextLayout;
import java.util.ArrayList;
import java.util.List;

/** A text broken into lines and aligned in its frame, by the rules of Qt, which Tiled draws with. */
final class WrappedText {
    /** With fractional widths, lines break at the same places at every zoom. */
    private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);

    private record TextLine(TextLayout layout, float x, float baseline) {}

    private final TextAppearance look;
    private final StyledText text;
    private final float width;
    private final List<TextLine> lines = new ArrayList<>();
    private float height;

    WrappedText(TextAppearance look, FontSelector fonts) {
        this.look = look;
        text = look.text();
        width = (float) look.frame().getWidth();
        for (String line : text.content().replace('\t', ' ').split("\n", -1)) {
            if (isFull()) {
                break;
            }
            String paragraph = line.isEmpty() ? " " : line;
            var measurer = new LineBreakMeasurer(fonts.style(paragraph, text).getIterator(), METRICS);
            while (measurer.getPosition() < paragraph.length() && !isFull()) {
                add(nextLine(measurer, paragraph.length()));
            }
        }
    }

    /** Lines that would start below the frame do not count for vertical alignment. */
    private boolean isFull() {
        return height >= look.frame().getHeight();
    }

    private TextLayout nextLine(LineBreakMeasurer measurer, int paragraphLength) {
        TextLayout layout = measurer.nextLayout(text.wraps() ? width : Float.MAX_VALUE);
        boolean wrapped = measurer.getPosition() < paragraphLength;
        return wrapped && text.horizontal() == StyledText.Horizontal.JUSTIFY && width > 0
                ? layout.getJustifiedLayout(width)
                : layout;
    }

    private void add(TextLayout layout) {
        float left = switch (text.horizontal()) {
            case LEFT, JUSTIFY -> 0;
            case CENTER -> (width - layout.getVisibleAdvance()) / 2;
            case RIGHT -> width - layout.getVisibleAdvance();
        };
        float top = lines.isEmpty() ? 0 : (float) Math.ceil(height + layout.getLeading());
        lines.add(new TextLine(layout, left, top + (float) Math.ceil(layout.getAscent())));
        height = top + layout.getAscent() + layout.getDescent();
    }

    /** Draws the text with the top left of its bounding box at a point. */
    void draw(Graphics2D target, double x, double y) {
        var graphics = (Graphics2D) target.create();
        graphics.translate(x, y);
        graphics.transform(look.transform());
        graphics.clip(look.frame());
        graphics.setComposite(AlphaComposite.SrcOver.derive(look.opacity()));
        graphics.setColor(new Color(text.colour(), true));
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        float spare = (float) look.frame().getHeight() - height;
        float top = switch (text.vertical()) {
            case TOP -> 0;
            case CENTER -> spare / 2;
            case BOTTOM -> spare;
        };
        lines.forEach(line -> line.layout().draw(graphics, line.x(), (float) Math.rint(top + line.baseline())));
        graphics.dispose();
    }
}
