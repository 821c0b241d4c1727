package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Tags;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Grid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import javafx.scene.paint.Color;

/** Shows the grid of cells, the nine that the player sees, and who comes into them and goes out. */
final class AoiOverlay extends Legend {
    private static final int MAX_FLASHES = 64;
    private static final double FLASH_SECONDS = 1.8;
    private static final int MAX_LINES = 64;

    /** Cells narrower than this, in layout units, have no room for a label. */
    private static final double LEAST_LABELLED_CELL = 90;

    private record Flash(Unit unit, boolean arrived, long atNanos) {}

    private final MapView mapView;
    private final Label myCell = row(Palette.GOLD, "");
    private final Label inView = row(Palette.SKY, "");
    private final Label arrivalCount = row(Palette.GREEN, "");
    private final Label leaveCount = row(Palette.RED, "");
    private final Deque<Flash> flashes = new ArrayDeque<>();
    private long arrivals;
    private long leaves;

    AoiOverlay(MapView mapView) {
        super("aoi-legend", Tool.AOI);
        this.mapView = mapView;
    }

    @Override
    void switched(boolean on) {
        mapView.survey(on);
    }

    @Override
    void startOver() {
        flashes.clear();
    }

    void flash(Unit unit, boolean arrived, long atNanos) {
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
    public void draw(Pen pen, Moment moment) {
        View view = moment.view();
        Grid grid = view.map().grid();
        Bounds nine = nineCells(view);
        Bounds mine = grid.boundsOf(view.centre());
        pen.fillAllBut(nine, Palette.faded(Palette.NIGHT, 0.62));

        pen.fill(mine, Palette.faded(Palette.GOLD, 0.13));
        drawBorders(pen, view, Palette.faded(Palette.TEXT, 0.6));
        pen.outline(nine, Palette.SKY, 3);
        pen.outline(mine, Palette.GOLD, 2);
        int margin = grid.margin();
        pen.outline(
                new Bounds(mine.minX() - margin, mine.minY() - margin, mine.maxX() + margin, mine.maxY() + margin),
                Palette.faded(Palette.GOLD, 0.7),
                1);
        drawLabels(pen, view);
        drawFlashes(pen, moment);

        myCell.setText("My cell " + view.centre() + ", and its margin");
        inView.setText("My nine cells: " + Words.count(view.units().size(), "unit"));
        arrivalCount.setText("Came into view: " + arrivals);
        leaveCount.setText("Went out of view: " + leaves);
    }

    @Override
    public void drawOnMinimap(Pen pen, Moment moment) {
        View view = moment.view();
        Bounds nine = nineCells(view);
        pen.fillAllBut(nine, Palette.faded(Palette.NIGHT, 0.55));
        pen.fill(view.map().grid().boundsOf(view.centre()), Palette.faded(Palette.GOLD, 0.3));
        drawBorders(pen, view, Palette.faded(Palette.TEXT, 0.5));
        pen.outline(nine, Palette.SKY, 2);
    }

    /** Draws every border of the map's cells and the player's, or those nearest to the player on a vast grid. */
    static void drawBorders(Pen pen, View view, Color color) {
        Grid grid = view.map().grid();
        Bounds cells = cellsNear(view, MAX_LINES);
        int size = grid.cellSize();
        for (int x = cells.minX(); x <= cells.maxX() + 1; x++) {
            pen.line(
                    new Position(x * size, cells.minY() * size),
                    new Position(x * size, (cells.maxY() + 1) * size),
                    color,
                    1);
        }
        for (int y = cells.minY(); y <= cells.maxY() + 1; y++) {
            pen.line(
                    new Position(cells.minX() * size, y * size),
                    new Position((cells.maxX() + 1) * size, y * size),
                    color,
                    1);
        }
    }

    /** The server tells a client nothing of the cells out of its view, so those have an id and no population. */
    private static void drawLabels(Pen pen, View view) {
        Grid grid = view.map().grid();
        Lens lens = pen.lens();
        double cellDots = Lens.tileSide(lens.projection()) * lens.zoom() * grid.cellSize() / Position.PER_TILE;
        Map<Cell, Long> populations =
                view.units().stream().collect(Collectors.groupingBy(Unit::cell, Collectors.counting()));
        Bounds cells = cellsNear(view, cellDots < LEAST_LABELLED_CELL * lens.density() ? 1 : 8);
        for (int y = cells.minY(); y <= cells.maxY(); y++) {
            for (int x = cells.minX(); x <= cells.maxX(); x++) {
                var cell = new Cell(x, y);
                Bounds bounds = grid.boundsOf(cell);
                var middle = new Position(bounds.minX() + bounds.width() / 2, bounds.minY() + bounds.height() / 2);
                if (!lens.shows(lens.x(middle), lens.y(middle), cellDots)) {
                    continue;
                }
                double toTop = lens.y(middle) - lens.y(new Position(bounds.minX(), bounds.minY()));
                double above = Math.min(0.84 * toTop, lens.height() / 4.0) / lens.density() - Tags.HEIGHT;
                if (view.centre().sees(cell)) {
                    String text = cell + " \u00b7 " + Words.count(populations.getOrDefault(cell, 0L), "unit");
                    pen.tag(text, cell.equals(view.centre()) ? Palette.GOLD : Palette.SKY, middle, above);
                } else {
                    pen.tag(cell.toString(), Palette.MUTED, middle, above);
                }
            }
        }
    }

    private void drawFlashes(Pen pen, Moment moment) {
        flashes.removeIf(flash -> moment.secondsSince(flash.atNanos()) > FLASH_SECONDS);
        for (Flash flash : flashes) {
            double age = Math.max(0, moment.secondsSince(flash.atNanos()) / FLASH_SECONDS);
            Unit unit = moment.view().unit(flash.unit().id()).orElse(flash.unit());
            Position place =
                    flash.arrived() ? moment.placeOf(unit) : flash.unit().position();
            Color color = flash.arrived() ? Palette.GREEN : Palette.RED;
            double pulse = age * 3 % 1;
            pen.ring(place, 8 + 18 * (flash.arrived() ? 1 - pulse : pulse), Palette.faded(color, 1 - age * age), 3);
            pen.tag((flash.arrived() ? "+ " : "\u2212 ") + Words.name(unit), color, place, -2 * Tags.HEIGHT);
        }
    }

    /** The first and last indices of the cells that are in view or on the map, no more than some from the player's. */
    private static Bounds cellsNear(View view, int reach) {
        Grid grid = view.map().grid();
        Bounds map = view.map().bounds();
        Cell first = grid.cellAt(new Position(map.minX(), map.minY()));
        Cell last = grid.cellAt(new Position(map.maxX() - 1, map.maxY() - 1));
        Cell centre = view.centre();
        return new Bounds(
                Math.max(centre.x() - reach, Math.min(first.x(), centre.x() - 1)),
                Math.max(centre.y() - reach, Math.min(first.y(), centre.y() - 1)),
                Math.min(centre.x() + reach, Math.max(last.x(), centre.x() + 1)),
                Math.min(centre.y() + reach, Math.max(last.y(), centre.y() + 1)));
    }

    static Bounds nineCells(View view) {
        Bounds mine = view.map().grid().boundsOf(view.centre());
        int size = mine.width();
        return new Bounds(mine.minX() - size, mine.minY() - size, mine.maxX() + size, mine.maxY() + size);
    }
}
