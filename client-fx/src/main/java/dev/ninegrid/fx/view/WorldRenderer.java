package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.FrameBuffer;
import dev.ninegrid.fx.draw.LightMap;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.platform.RenderPipeline;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.view.scenery.PropLayer.Prop;
import dev.ninegrid.fx.view.scenery.SceneryRenderer;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.TintFade;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;

/** Draws everything on the map that is not text or an overlay: scenery, units, light, effects and bars. */
final class WorldRenderer {
    private static final double TARGET_RING_RADIUS = 26;
    private static final int TARGET_RING_CORNERS = 32;

    private final CharacterSheet characters;
    private final GameVisuals visuals;
    private final NameplateRenderer nameplates;
    private final FrameBuffer frameBuffer = new FrameBuffer();
    private final LightMap light = new LightMap();

    WorldRenderer(CharacterSheet characters, GameVisuals visuals, NameplateRenderer nameplates) {
        this.characters = characters;
        this.visuals = visuals;
        this.nameplates = nameplates;
    }

    /** Covers the whole viewport. */
    void draw(GraphicsContext graphics, SceneryRenderer scenery, UnitRenderer units, Optional<Unit> target) {
        if (RenderPipeline.IN_SOFTWARE) {
            Viewport viewport = units.viewport();
            frameBuffer.draw(
                    graphics, viewport.width(), viewport.height(), surface -> draw(surface, scenery, units, target));
        } else {
            draw(new CanvasSurface(graphics), scenery, units, target);
        }
    }

    private void draw(Surface surface, SceneryRenderer scenery, UnitRenderer units, Optional<Unit> target) {
        Viewport viewport = units.viewport();
        RenderState state = units.state();
        List<Prop> props = scenery.props(viewport);
        scenery.drawGround(surface, viewport);
        target.ifPresent(unit -> drawTargetRing(surface, unit, viewport, state));
        visuals.effects.drawGround(surface, units, visuals.assets(), nameplates);
        units.drawAmong(props, surface, characters);
        scenery.drawOverhead(surface, viewport);
        drawLight(surface, viewport, state);
        units.find(state.own().unit().id()).ifPresent(own -> drawSilhouette(surface, own, props, scenery, units));
        visuals.effects.drawAbove(surface, units, visuals.assets(), nameplates);
        nameplates.drawBars(surface, units, state);
    }

    private void drawTargetRing(Surface surface, Unit target, Viewport viewport, RenderState state) {
        Position centre = state.positionOf(target);
        double body = visuals.assets().data().kind(target.kind()).radius()
                * Viewport.tileSide(viewport.projection())
                * viewport.zoom()
                / Position.PER_TILE;
        double radius = Math.max(body, TARGET_RING_RADIUS * viewport.density());
        double[] xs = new double[TARGET_RING_CORNERS];
        double[] ys = new double[TARGET_RING_CORNERS];
        for (int corner = 0; corner < TARGET_RING_CORNERS; corner++) {
            double angle = 2 * Math.PI * corner / TARGET_RING_CORNERS;
            xs[corner] = viewport.x(centre) + radius * Math.cos(angle);
            ys[corner] = viewport.y(centre) + 0.6 * radius * Math.sin(angle);
        }
        surface.strokePolygon(xs, ys, visuals.colorOf(target), 2 * viewport.density());
    }

    private void drawLight(Surface surface, Viewport viewport, RenderState state) {
        int tint = state.view().tint().colorAt(state.view().frame());
        if (tint == TintFade.WHITE) {
            return;
        }
        light.reset(viewport.width(), viewport.height(), viewport.density(), tint);
        // A circle on the ground is an ellipse on an isometric map.
        Projection projection = viewport.projection();
        var origin = new Position(0, 0);
        var east = new Position(Position.PER_TILE, 0);
        var south = new Position(0, Position.PER_TILE);
        double x = projection.pixelX(origin);
        double y = projection.pixelY(origin);
        double across = viewport.zoom() * Math.hypot(projection.pixelX(east) - x, projection.pixelX(south) - x);
        double down = viewport.zoom() * Math.hypot(projection.pixelY(east) - y, projection.pixelY(south) - y);
        // Units off the screen count too, since their light may reach it.
        for (Unit unit : state.view().units()) {
            double tiles = visuals.assets().data().kind(unit.kind()).light();
            if (tiles > 0) {
                Position place = state.positionOf(unit);
                light.add(viewport.x(place), viewport.y(place) - down / 2, tiles * across, tiles * down);
            }
        }
        surface.multiply(light);
    }

    /** Obstacles and bosses are large enough to hide a player, so they count as scenery. */
    private void drawSilhouette(
            Surface surface, UnitSprite own, List<Prop> props, SceneryRenderer scenery, UnitRenderer units) {
        Viewport viewport = units.viewport();
        own.frame(units.state(), characters, visuals)
                .ifPresent(frame -> Silhouette.draw(
                        surface,
                        frame,
                        viewport.screen(),
                        cover -> {
                            props.stream()
                                    .filter(prop -> prop.depth() > own.depth())
                                    .forEach(prop -> prop.draw(cover, viewport));
                            for (UnitSprite other : units.sprites()) {
                                if (other.depth() > own.depth()
                                        && (other.box() != null || other.kind().boss())) {
                                    other.draw(cover, units.state(), characters, visuals);
                                }
                            }
                            scenery.drawOverhead(cover, viewport);
                        },
                        (int) Math.max(1, Math.rint(own.size() * 0.6))));
    }
}
