package dev.ninegrid.fx.workbench.overlay;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.view.Camera;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.LegendEntries;
import dev.ninegrid.fx.workbench.widget.PluralText;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import javafx.scene.paint.Color;

/** Shows the AOI grid, the nine cells that the player sees, and the units that enter and leave them. */
public final class AoiOverlay extends ToolPanel {
    private static final int MAX_FLASHES = 64;
    private static final double FLASH_SECONDS = 1.8;

    /** Cells narrower than this, in layout units, have room only for their number of units. */
    private static final double MIN_LABELLED_CELL = 112;

    private record Flash(Unit unit, boolean arrived, long atNanos) {}

    private final Camera camera;
    private final Label myCell =
            legend(explain(LegendEntries.line("", Palette.GOLD, 2), Glossary.CELL, Glossary.MARGIN));
    private final Label inView = legend(explain(LegendEntries.line("", Palette.SKY, 3), Glossary.AOI));
    private final Label arrivalCount = legend(explain(LegendEntries.ring("", Palette.GREEN, 6), Glossary.ARRIVAL));
    private final Label leaveCount = legend(explain(LegendEntries.cross("", Palette.RED), Glossary.LEAVE));
    private final Label smallMap = WorkbenchControls.note("muted", "");
    private final Deque<Flash> flashes = new ArrayDeque<>();
    private long arrivals;
    private long leaves;

    public AoiOverlay(Camera camera) {
        super("aoi-legend", WorkbenchTool.AOI);
        this.camera = camera;
        legend(explain(LegendEntries.square(tr("Dark cells: out of view"), Palette.SLATE), Glossary.OUT_OF_VIEW));
        getChildren().add(smallMap);
    }

    @Override
    public void onToggled(boolean on) {
        camera.setAoiOverview(on);
    }

    @Override
    public void reset() {
        flashes.clear();
    }

    public void flash(Unit unit, boolean arrived, long atNanos) {
        if (flashes.size() == MAX_FLASHES) {
            flashes.removeFirst();
        }
        flashes.addLast(new Flash(unit, arrived, atNanos));
        if (arrived) {
            arrivals++;
        } else {
            leaves++;
        }
    }

    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        View view = state.view();
        CellGrid grid = view.map().grid();
        Bounds aoi = AoiCellGeometry.aoiBounds(view);
        Bounds mine = grid.boundsOf(view.centre());
        shapes.fillAllBut(aoi, Palette.faded(Palette.NIGHT, 0.62));

        shapes.fill(mine, Palette.faded(Palette.GOLD, 0.13));
        AoiCellGeometry.drawBorders(shapes, view, Palette.faded(Palette.TEXT, 0.6));
        Color rim = Palette.faded(Palette.NIGHT, 0.7);
        shapes.outline(aoi, rim, 5);
        shapes.outline(aoi, Palette.SKY, 3);
        shapes.outline(mine, rim, 4);
        shapes.outline(mine, Palette.GOLD, 2);
        int margin = grid.margin();
        shapes.outline(
                new Bounds(mine.minX() - margin, mine.minY() - margin, mine.maxX() + margin, mine.maxY() + margin),
                Palette.faded(Palette.GOLD, 0.7),
                1);
        drawLabels(shapes, view);
        drawFlashes(shapes, state);

        myCell.setText(tr("My cell %s, and its margin", view.centre()));
        inView.setText(tr("My nine cells: %s", PluralText.units(view.units().size())));
        arrivalCount.setText(tr("Came into view: %,d", arrivals));
        leaveCount.setText(tr("Went out of view: %,d", leaves));
        smallMap.setText(
                AoiCellGeometry.seesWholeMap(view)
                        ? tr("The whole map is within your nine cells, so you see every unit that is not hidden.")
                        : "");
    }

    @Override
    public void drawOnMinimap(ShapeRenderer shapes, RenderState state) {
        View view = state.view();
        Bounds aoi = AoiCellGeometry.aoiBounds(view);
        shapes.fillAllBut(aoi, Palette.faded(Palette.NIGHT, 0.55));
        shapes.fill(view.map().grid().boundsOf(view.centre()), Palette.faded(Palette.GOLD, 0.3));
        AoiCellGeometry.drawBorders(shapes, view, Palette.faded(Palette.TEXT, 0.5));
        shapes.outline(aoi, Palette.SKY, 2);
    }

    /** The server tells a client nothing of the cells out of its view, so those have an id and no population. */
    private static void drawLabels(ShapeRenderer shapes, View view) {
        CellGrid grid = view.map().grid();
        Viewport viewport = shapes.viewport();
        double cellPixels =
                Viewport.tileSide(viewport.projection()) * viewport.zoom() * grid.cellSize() / Position.PER_TILE;
        Map<Cell, Long> populations =
                view.units().stream().collect(Collectors.groupingBy(Unit::cell, Collectors.counting()));
        boolean narrow = cellPixels < MIN_LABELLED_CELL * viewport.density();
        Bounds cells = AoiCellGeometry.cellRange(view, narrow ? 1 : 8);
        for (int y = cells.minY(); y <= cells.maxY(); y++) {
            for (int x = cells.minX(); x <= cells.maxX(); x++) {
                var cell = new Cell(x, y);
                Bounds bounds = partOnMap(grid.boundsOf(cell), view.map().bounds());
                var middle = new Position(bounds.minX() + bounds.width() / 2, bounds.minY() + bounds.height() / 2);
                if (!viewport.shows(viewport.x(middle), viewport.y(middle), cellPixels)) {
                    continue;
                }
                double toTop = viewport.y(middle) - viewport.y(new Position(bounds.minX(), bounds.minY()));
                double above =
                        Math.min(0.84 * toTop, viewport.height() / 4.0) / viewport.density() - LabelRenderer.HEIGHT;
                if (view.centre().sees(cell)) {
                    long units = populations.getOrDefault(cell, 0L);
                    String text = narrow ? Long.toString(units) : cell + " · " + PluralText.units(units);
                    shapes.label(text, cell.equals(view.centre()) ? Palette.GOLD : Palette.SKY, middle, above);
                } else {
                    shapes.label(cell.toString(), Palette.MUTED, middle, above);
                }
            }
        }
    }

    /** On a small map only this part of a cell is on screen. A cell that is off the map is returned whole. */
    private static Bounds partOnMap(Bounds cell, Bounds map) {
        Position min = map.clamp(new Position(cell.minX(), cell.minY()));
        Position max = map.clamp(new Position(cell.maxX(), cell.maxY()));
        return min.x() < max.x() && min.y() < max.y() ? new Bounds(min.x(), min.y(), max.x(), max.y()) : cell;
    }

    private void drawFlashes(ShapeRenderer shapes, RenderState state) {
        flashes.removeIf(flash -> state.secondsSince(flash.atNanos()) > FLASH_SECONDS);
        for (Flash flash : flashes) {
            double age = Math.max(0, state.secondsSince(flash.atNanos()) / FLASH_SECONDS);
            Unit unit = state.view().unit(flash.unit().id()).orElse(flash.unit());
            Position place =
                    flash.arrived() ? state.positionOf(unit) : flash.unit().position();
            double pulse = age * 3 % 1;
            if (flash.arrived()) {
                MarkerShapes.ring(shapes, place, 26 - 18 * pulse, Palette.faded(Palette.GREEN, 1 - age * age), 3);
            } else {
                MarkerShapes.cross(shapes, place, 8 + 8 * pulse, Palette.faded(Palette.RED, 1 - age * age), 3);
            }
            shapes.label(
                    (flash.arrived() ? "+ " : "− ") + DebugText.name(unit),
                    Palette.TEXT,
                    place,
                    -2 * LabelRenderer.HEIGHT);
        }
    }
}
