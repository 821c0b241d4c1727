package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Signs;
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
final class AoiOverlay extends Panel {
    private static final int MAX_FLASHES = 64;
    private static final double FLASH_SECONDS = 1.8;

    /** Cells narrower than this, in layout units, have no room for a label. */
    private static final double LEAST_LABELLED_CELL = 90;

    private record Flash(Unit unit, boolean arrived, long atNanos) {}

    private final MapView mapView;
    private final Label myCell = legend(Swatches.line("", Palette.GOLD, 2));
    private final Label inView = legend(Swatches.line("", Palette.SKY, 3));
    private final Label arrivalCount = legend(Swatches.ring("", Palette.GREEN, 6));
    private final Label leaveCount = legend(Swatches.cross("", Palette.RED));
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
        Bounds nine = Cells.nine(view);
        Bounds mine = grid.boundsOf(view.centre());
        pen.fillAllBut(nine, Palette.faded(Palette.NIGHT, 0.62));

        pen.fill(mine, Palette.faded(Palette.GOLD, 0.13));
        Cells.drawBorders(pen, view, Palette.faded(Palette.TEXT, 0.6));
        Color rim = Palette.faded(Palette.NIGHT, 0.7);
        pen.outline(nine, rim, 5);
        pen.outline(nine, Palette.SKY, 3);
        pen.outline(mine, rim, 4);
        pen.outline(mine, Palette.GOLD, 2);
        int margin = grid.margin();
        pen.outline(
                new Bounds(mine.minX() - margin, mine.minY() - margin, mine.maxX() + margin, mine.maxY() + margin),
                Palette.faded(Palette.GOLD, 0.7),
                1);
        drawLabels(pen, view);
        drawFlashes(pen, moment);

        myCell.setText(tr("My cell %s, and its margin", view.centre()));
        inView.setText(tr("My nine cells: %s", Amounts.units(view.units().size())));
        arrivalCount.setText(tr("Came into view: %,d", arrivals));
        leaveCount.setText(tr("Went out of view: %,d", leaves));
    }

    @Override
    public void drawOnMinimap(Pen pen, Moment moment) {
        View view = moment.view();
        Bounds nine = Cells.nine(view);
        pen.fillAllBut(nine, Palette.faded(Palette.NIGHT, 0.55));
        pen.fill(view.map().grid().boundsOf(view.centre()), Palette.faded(Palette.GOLD, 0.3));
        Cells.drawBorders(pen, view, Palette.faded(Palette.TEXT, 0.5));
        pen.outline(nine, Palette.SKY, 2);
    }

    /** The server tells a client nothing of the cells out of its view, so those have an id and no population. */
    private static void drawLabels(Pen pen, View view) {
        Grid grid = view.map().grid();
        Lens lens = pen.lens();
        double cellDots = Lens.tileSide(lens.projection()) * lens.zoom() * grid.cellSize() / Position.PER_TILE;
        Map<Cell, Long> populations =
                view.units().stream().collect(Collectors.groupingBy(Unit::cell, Collectors.counting()));
        Bounds cells = Cells.near(view, cellDots < LEAST_LABELLED_CELL * lens.density() ? 1 : 8);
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
                    String text = cell + " · " + Amounts.units(populations.getOrDefault(cell, 0L));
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
            double pulse = age * 3 % 1;
            if (flash.arrived()) {
                Signs.ring(pen, place, 26 - 18 * pulse, Palette.faded(Palette.GREEN, 1 - age * age), 3);
            } else {
                Signs.cross(pen, place, 8 + 8 * pulse, Palette.faded(Palette.RED, 1 - age * age), 3);
            }
            pen.tag((flash.arrived() ? "+ " : "− ") + Words.name(unit), Palette.TEXT, place, -2 * Tags.HEIGHT);
        }
    }
}
