package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.sprite.StatBar;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.scene.paint.Color;

/** Draws each unit's bars right above its head, with a tip that points at it, and its name above those. */
final class NameplateRenderer {
    private static final int MAX_NAMES = 60;
    private static final double FADE_SECONDS = 0.15;

    // In layout units.
    private static final int BAR_WIDTH = 32;
    private static final int BAR_PITCH = 5;
    private static final int TIP_HEIGHT = 3;

    private final GameVisuals visuals;
    private final Map<Integer, List<StatBar>> bars = new HashMap<>();

    /** Names fade in and out, so that they do not flicker as units pass each other. */
    private Map<Integer, Double> opacities = Map.of();

    private int dot = 1;

    private record Candidate(UnitSprite sprite, boolean insists, long rank) {}

    NameplateRenderer(GameVisuals visuals) {
        this.visuals = visuals;
    }

    /** Call first in each render pass. Full bars are hidden. */
    void update(UnitRenderer units, RenderState state, Viewport viewport) {
        dot = (int) Math.max(1, Math.rint(viewport.density()));
        bars.clear();
        for (UnitSprite sprite : units.sprites()) {
            if (!units.isZoomedOut() && !sprite.kind().bars().isEmpty()) {
                List<StatBar> own = StatBar.allOf(visuals.assets().game(), state.view(), sprite.unit());
                own.removeIf(bar -> bar.fraction() == 1);
                if (!own.isEmpty()) {
                    bars.put(sprite.unit().id(), own);
                }
            }
        }
    }

    /** The upper edge of a unit's bars and name, in device pixels. */
    double topOf(UnitSprite sprite, double density) {
        return barsOf(sprite).y() - (sprite.unit().name().isEmpty() ? 0 : LabelRenderer.HEIGHT * density);
    }

    /** The area has no height if the unit shows no bar. */
    private PixelRect barsOf(UnitSprite sprite) {
        int count = bars.getOrDefault(sprite.unit().id(), List.of()).size();
        int height = count == 0 ? 0 : (count * BAR_PITCH + 1) * dot;
        int bottom = (int) (sprite.y() - Math.rint(sprite.height())) - TIP_HEIGHT * dot;
        return new PixelRect(
                (int) sprite.x() - (BAR_WIDTH / 2 + 1) * dot, bottom - height, (BAR_WIDTH + 2) * dot, height);
    }

    /** Draws the game's bars, and the player's stamina under their feet. */
    void drawBars(Surface surface, UnitRenderer units, RenderState state) {
        for (UnitSprite sprite : units.sprites()) {
            List<StatBar> own = bars.get(sprite.unit().id());
            if (own != null) {
                PixelRect area = barsOf(sprite);
                drawBars(surface, area.x(), area.y(), own);
                drawTip(surface, sprite, area.bottom(), Palette.NIGHT);
            }
            if (units.isOwn(sprite.unit()) && state.own().stamina() < 1) {
                Color color = state.own().isWinded() ? Palette.ORANGE : Palette.GREEN;
                int top = (int) (sprite.y() + Math.rint(2 * sprite.size())) + 2 * dot;
                drawBars(
                        surface,
                        barsOf(sprite).x(),
                        top,
                        List.of(new StatBar("Stamina", state.own().stamina(), 1, color)));
            }
        }
    }

    private void drawBars(Surface surface, int left, int top, List<StatBar> shown) {
        surface.fill(
                new PixelRect(left, top, (BAR_WIDTH + 2) * dot, (shown.size() * BAR_PITCH + 1) * dot), Palette.NIGHT);
        for (int i = 0; i < shown.size(); i++) {
            int filled = (int) Math.ceil(shown.get(i).fraction() * BAR_WIDTH * dot);
            surface.fill(
                    new PixelRect(left + dot, top + (i * BAR_PITCH + 1) * dot, filled, (BAR_PITCH - 1) * dot),
                    shown.get(i).color());
        }
    }

    private void drawTip(Surface surface, UnitSprite sprite, int top, Color color) {
        for (int row = 0; row < TIP_HEIGHT; row++) {
            int half = (TIP_HEIGHT - row) * dot;
            surface.fill(new PixelRect((int) sprite.x() - half, top + row * dot, 2 * half, dot), color);
        }
    }

    /**
     * Draws the player's name and, unless zoomed far out, those of the nearest units that have room.
     *
     * @param focused the ids of the units whose names come first, such as the one under the pointer
     * @param seconds since the last render pass
     */
    void drawNames(ShapeRenderer shapes, UnitRenderer units, RenderState state, Set<Integer> focused, double seconds) {
        double density = shapes.viewport().density();
        NameplateLayout layout = layoutAround(units);
        var next = new HashMap<Integer, Double>();
        for (Candidate candidate : candidates(units, state, shapes.viewport(), focused)) {
            UnitSprite sprite = candidate.sprite();
            int id = sprite.unit().id();
            String name = nameOf(sprite.unit(), state);
            double half = shapes.labels().width(name, density) / 2;
            int bottom = barsOf(sprite).y();
            var area = PixelRect.enclosing(
                    sprite.x() - half, bottom - LabelRenderer.HEIGHT * density, sprite.x() + half, bottom);
            boolean shown = layout.place(id, area, candidate.insists());
            double opacity = Math.min(1, opacities.getOrDefault(id, 0.0) + (shown ? seconds : -seconds) / FADE_SECONDS);
            if (opacity > 0) {
                next.put(id, opacity);
                shapes.graphics().setGlobalAlpha(opacity);
                shapes.labels()
                        .draw(shapes.graphics(), name, colorOf(sprite.unit(), units), sprite.x(), bottom, density);
                if (!bars.containsKey(id)) {
                    drawTip(new CanvasSurface(shapes.graphics()), sprite, bottom, LabelRenderer.BACKGROUND);
                }
            }
        }
        shapes.graphics().setGlobalAlpha(1);
        opacities = next;
    }

    /** Only the middle of a body is reserved, so that a name may touch a neighbour's feet or arm. */
    private NameplateLayout layoutAround(UnitRenderer units) {
        var layout = new NameplateLayout();
        for (UnitSprite sprite : units.sprites()) {
            if (sprite.unit().isProjectile() || sprite.box() != null) {
                continue;
            }
            int id = sprite.unit().id();
            double height = sprite.height();
            if (!sprite.unit().name().isEmpty() || !sprite.kind().bars().isEmpty()) {
                PixelRect body = PixelRect.enclosing(
                        sprite.x() - height / 6,
                        sprite.y() - height * 0.9,
                        sprite.x() + height / 6,
                        sprite.y() - height / 4);
                if (units.isOwn(sprite.unit())) {
                    layout.block(body);
                } else {
                    layout.reserve(id, body);
                }
            }
            if (bars.containsKey(id)) {
                layout.reserve(id, barsOf(sprite));
            }
        }
        return layout;
    }

    /** The focused units come first, then the player, other players and other units, each nearest first. */
    private static List<Candidate> candidates(
            UnitRenderer units, RenderState state, Viewport viewport, Set<Integer> focused) {
        var all = new ArrayList<Candidate>();
        for (UnitSprite sprite : units.sprites()) {
            Unit unit = sprite.unit();
            int group = focused.contains(unit.id()) ? 0 : units.isOwn(unit) ? 1 : unit.isPlayer() ? 2 : 3;
            if (!unit.name().isEmpty()
                    && !unit.isProjectile()
                    && (group < 2 || !units.isZoomedOut())
                    && viewport.shows(sprite.x(), sprite.y(), sprite.height())) {
                int distance = unit.position().distanceTo(state.own().unit().position());
                all.add(new Candidate(sprite, group < 2, ((long) group << Integer.SIZE) + distance));
            }
        }
        all.sort(Comparator.comparingLong(Candidate::rank));
        return all.subList(0, Math.min(MAX_NAMES, all.size()));
    }

    private String nameOf(Unit unit, RenderState state) {
        String name = visuals.assets().translator().nameOf(unit);
        return unit.away() ? tr("%s (away)", name) : state.isHidden(unit) ? tr("%s (hidden)", name) : name;
    }

    private Color colorOf(Unit unit, UnitRenderer units) {
        return units.isOwn(unit) ? Palette.GOLD : unit.away() ? Palette.MUTED : visuals.colorOf(unit);
    }
}
