package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Portal;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Names the exits and the notable units on one frame of the large map. A name that finds no free room is left out. */
final class OverviewLabels {
    private static final int MAX_LABELS = 60;
    private static final Color EXIT_COLOR = MapDot.PORTAL.color().interpolate(Color.WHITE, 0.6);

    /** From the centre of a symbol to its label, in layout units. */
    private static final double GAP = 8;

    private final GraphicsContext graphics;
    private final Viewport viewport;
    private final LabelRenderer renderer;
    private final List<Rectangle2D> taken = new ArrayList<>();

    OverviewLabels(GraphicsContext graphics, Viewport viewport, LabelRenderer renderer) {
        this.graphics = graphics;
        this.viewport = viewport;
        this.renderer = renderer;
    }

    void draw(List<Portal> portals, Collection<Unit> units, Position own, GameAssets assets) {
        keepClear(own);
        portals.stream().limit(MAX_LABELS).forEach(portal -> keepClear(new Footprint(portal.area()).middle()));
        // A layer of portal tiles has a portal of the same label for each tile.
        var named = new HashSet<String>();
        portals.stream()
                .filter(portal -> !portal.label().isBlank() && named.add(portal.label()))
                .limit(MAX_LABELS)
                .forEach(portal -> place(
                        assets.translator().name(UntrustedText.clean(portal.label())),
                        EXIT_COLOR,
                        new Footprint(portal.area()).middle()));
        units.stream()
                .filter(unit -> isNotable(unit, assets.data().kind(unit.kind())))
                // Those that walk, such as villagers, get their room before signs and chests.
                .sorted(Comparator.comparing(
                                (Unit unit) -> assets.data().kind(unit.kind()).speed() == 0)
                        .thenComparingInt(Unit::id))
                .limit(MAX_LABELS)
                .forEach(unit -> place(assets.translator().nameOf(unit), Palette.TEXT, unit.position()));
    }

    private void keepClear(Position symbol) {
        double reach = (GAP - 1) * viewport.density();
        taken.add(new Rectangle2D(viewport.x(symbol) - reach, viewport.y(symbol) - reach, 2 * reach, 2 * reach));
    }

    /** Common creatures, which have bars, would bury the names that a player looks for. */
    private static boolean isNotable(Unit unit, GameData.UnitKind kind) {
        return !unit.isPlayer()
                && !unit.name().isEmpty()
                && (kind.boss() || kind.bars().isEmpty());
    }

    /** Tries above the symbol, below it, and to either side. */
    private void place(String text, Color color, Position at) {
        double density = viewport.density();
        double width = renderer.width(text, density);
        double height = LabelRenderer.HEIGHT * density;
        double gap = GAP * density;
        double x = viewport.x(at);
        double y = viewport.y(at);
        var whole = new Rectangle2D(0, 0, viewport.width(), viewport.height());
        Stream.of(
                        new Rectangle2D(x - width / 2, y - gap - height, width, height),
                        new Rectangle2D(x - width / 2, y + gap, width, height),
                        new Rectangle2D(x + gap, y - height / 2, width, height),
                        new Rectangle2D(x - gap - width, y - height / 2, width, height))
                .filter(box -> whole.contains(box) && taken.stream().noneMatch(box::intersects))
                .findFirst()
                .ifPresent(box -> {
                    taken.add(box);
                    renderer.draw(graphics, text, color, box.getMinX() + width / 2, box.getMaxY(), density);
                });
    }
}
