package dev.ninegrid.fx.view;

import dev.ninegrid.client.PartyMember;
import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.view.scenery.SceneryRenderer;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Portal;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** An image of the whole map, with the units in view and the camera's outline. A click on it walks there. */
public final class MapOverview extends StackPane {
    /** A walking unit moves about one pixel of the minimap in this time. */
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** From this side on, in layout units, symbols are drawn at twice their size, and names are shown. */
    private static final double LARGE_SIDE = 360;

    private final PixelCanvas canvas = new PixelCanvas();
    private final LabelRenderer labels = new LabelRenderer();
    private final Map<Symbol, Image> symbols = new HashMap<>();
    private final GameVisuals visuals;
    private double maxWidth;
    private double maxHeight;
    private @Nullable Viewport viewport;
    private long drawnAtNanos;

    private record Symbol(MapDot dot, Color color, int scale) {}

    private record PlacedSymbol(Symbol symbol, int x, int y) {}

    MapOverview(GameVisuals visuals, double side, Consumer<Position> walk) {
        this.visuals = visuals;
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
        fitInto(side, side);
        canvas.setPrefSize(side, side);
        getChildren().add(canvas);
        canvas.setOnMouseClicked(click -> {
            if (viewport != null) {
                walk.accept(viewport.worldAt(click.getX() * viewport.density(), click.getY() * viewport.density()));
            }
        });
    }

    /** Sets the most room that it takes, in layout units. It keeps the map's proportions. */
    public void fitInto(double width, double height) {
        maxWidth = Math.max(1, width);
        maxHeight = Math.max(1, height);
    }

    private boolean isShowing() {
        for (Node node = this; node != null; node = node.getParent()) {
            if (!node.isVisible()) {
                return false;
            }
        }
        return getScene() != null;
    }

    void draw(
            SceneryRenderer scenery,
            Viewport camera,
            RenderState state,
            List<MapOverlay> overlays,
            @Nullable Position goal) {
        long now = System.nanoTime();
        if ((viewport != null && now - drawnAtNanos < REDRAW_NANOS) || !isShowing()) {
            return;
        }
        drawnAtNanos = now;
        PixelRect picture = camera.mapBounds();
        double fit = Math.min(maxWidth / picture.width(), maxHeight / picture.height());
        canvas.setPrefSize(Math.ceil(picture.width() * fit), Math.ceil(picture.height() * fit));
        double density = canvas.density();
        Viewport small = new Viewport(
                camera.projection(), fit * density, 0, 0, canvas.deviceWidth(), canvas.deviceHeight(), density);
        viewport = small;

        GraphicsContext graphics = canvas.clear();
        graphics.setImageSmoothing(true);
        scenery.drawOverview(new CanvasSurface(graphics), small);
        var shapes = new ShapeRenderer(graphics, small, labels);
        overlays.forEach(overlay -> overlay.drawOnMinimap(shapes, state));

        PixelRect seen = camera.visible().intersection(picture);
        double left = small.x(seen.x());
        double top = small.y(seen.y());
        graphics.setStroke(Palette.TEXT);
        graphics.setLineWidth(1);
        graphics.strokeRect(left + 0.5, top + 0.5, small.x(seen.right()) - left - 1, small.y(seen.bottom()) - top - 1);

        if (goal != null) {
            MarkerShapes.ring(shapes, goal, 4, Palette.GOLD, 2);
        }
        drawSymbols(graphics, small, scenery.map().portals(), state);
        if (isLarge()) {
            new OverviewLabels(graphics, small, labels)
                    .draw(scenery.map().portals(), state.view().units(), state.ownPosition(), visuals.assets());
        }
    }

    private boolean isLarge() {
        return Math.min(maxWidth, maxHeight) >= LARGE_SIDE;
    }

    private void drawSymbols(GraphicsContext graphics, Viewport small, List<Portal> portals, RenderState state) {
        int scale = (int) Math.max(1, Math.rint(small.density() * (isLarge() ? 2 : 1)));
        var placed = new ArrayList<PlacedSymbol>();
        var taken = new HashSet<PlacedSymbol>();
        for (Portal portal : portals) {
            placed.add(place(
                    new Symbol(MapDot.PORTAL, MapDot.PORTAL.color(), scale),
                    new Footprint(portal.area()).middle(),
                    small));
        }
        var party = new HashSet<Integer>();
        for (PartyMember member : state.view().party()) {
            party.add(member.unit());
            state.view()
                    .unit(member.unit())
                    .map(Unit::position)
                    .or(member::position)
                    .ifPresent(position -> placed.add(place(
                            new Symbol(MapDot.PARTY_MEMBER, MapDot.PARTY_MEMBER.color(), scale), position, small)));
        }
        for (Unit unit : state.view().units()) {
            if (hasSymbol(unit)
                    && !party.contains(unit.id())
                    && unit.id() != state.own().unit().id()) {
                PlacedSymbol symbol = place(symbolOf(unit, scale), unit.position(), small);
                // In a crowd, most symbols would be hidden by the next.
                if (taken.add(new PlacedSymbol(symbol.symbol(), symbol.x() / (3 * scale), symbol.y() / (3 * scale)))) {
                    placed.add(symbol);
                }
            }
        }
        placed.add(place(new Symbol(MapDot.SELF, MapDot.SELF.color(), scale), state.ownPosition(), small));
        graphics.setImageSmoothing(false);
        placed.stream()
                .sorted(Comparator.comparing(
                                (PlacedSymbol each) -> each.symbol().dot())
                        .reversed())
                .forEach(each -> {
                    Image image = symbols.computeIfAbsent(
                            each.symbol(), symbol -> symbol.dot().paint(symbol.color(), symbol.scale()));
                    graphics.drawImage(
                            image,
                            each.x() - Math.floor(image.getWidth() / 2),
                            each.y() - Math.floor(image.getHeight() / 2));
                });
    }

    /** Walls and lamps with neither a name nor a colour are scenery. */
    private boolean hasSymbol(Unit unit) {
        GameData.UnitKind kind = visuals.assets().data().kind(unit.kind());
        boolean isScenery = unit.name().isEmpty() && kind.color().isEmpty() && (kind.isObstacle() || kind.light() > 0);
        return !isScenery && !unit.isProjectile();
    }

    private Symbol symbolOf(Unit unit, int scale) {
        if (unit.isPlayer()) {
            return new Symbol(MapDot.PLAYER, MapDot.PLAYER.color(), scale);
        }
        GameData.UnitKind kind = visuals.assets().data().kind(unit.kind());
        MapDot dot = kind.boss() ? MapDot.BOSS : MapDot.UNIT;
        return new Symbol(dot, GameAssets.color(kind.color(), dot.color()), scale);
    }

    private static PlacedSymbol place(Symbol symbol, Position position, Viewport small) {
        return new PlacedSymbol(symbol, (int) small.x(position), (int) small.y(position));
    }
}
