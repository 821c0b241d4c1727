package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.relayed;

import dev.ninegrid.client.Debugger;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Replay;
import dev.ninegrid.fx.desk.Failures;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What the tools share: the client, the unit in hand, and the orders that go to the server. */
final class Subject {

    final GameClient client;
    final Debugger debugger;

    /** The id of the unit in hand; 0 means the player's own. */
    final IntegerProperty picked = new SimpleIntegerProperty();

    /** Whose view to take; 0 means the player's own. */
    final IntegerProperty viewAs = new SimpleIntegerProperty();

    /** Why the server sends no reports; empty while it does. */
    final StringProperty refusal = new SimpleStringProperty("");

    /** What came of the last thing that was asked for. */
    final StringProperty outcome = new SimpleStringProperty("");

    /** What takes the next click on the ground. */
    final ObjectProperty<@Nullable Consumer<Position>> groundTaker = new SimpleObjectProperty<>();

    Subject(GameClient client) {
        this.client = client;
        debugger = client.debugger();
    }

    Optional<Replay> replay() {
        return client instanceof Replay replay ? Optional.of(replay) : Optional.empty();
    }

    Optional<Wire.ZoneReport> report() {
        return refusal.get().isEmpty() ? debugger.report() : Optional.empty();
    }

    int unitId() {
        return picked.get() != 0
                ? picked.get()
                : client.view().map(view -> view.self().id()).orElse(0);
    }

    Optional<Wire.ZoneReport.Inspection> inspection() {
        return report().map(Wire.ZoneReport::getInspection)
                .filter(found -> found.getUnit().getUnitsCount() == 1
                        && found.getUnit().getUnits(0).getId() == unitId());
    }

    Optional<Unit> unit() {
        return client.view()
                .flatMap(view -> view.unit(unitId()))
                .or(() -> inspection()
                        .map(found -> WorldCodec.decode(found.getUnit()).get(0)));
    }

    String unitName() {
        return unit().map(Words::name).orElse("#" + unitId());
    }

    void pick(int unit) {
        picked.set(client.view().filter(view -> view.self().id() == unit).isPresent() ? 0 : unit);
    }

    /** Tells whether the click was awaited. */
    boolean takeGround(Position ground) {
        Consumer<Position> taker = groundTaker.get();
        groundTaker.set(null);
        if (taker != null) {
            taker.accept(ground);
        }
        return taker != null;
    }

    void order(Wire.DebugOrder.Builder order) {
        tell(debugger.order(order));
    }

    void tell(CompletableFuture<String> work) {
        var unused = work.whenCompleteAsync(
                (sentence, failure) ->
                        outcome.set(failure == null ? relayed(PlayerText.clean(sentence)) : reasonOf(failure)),
                Platform::runLater);
    }

    static String reasonOf(Throwable failure) {
        return PlayerText.clean(Failures.reasonOf(failure));
    }
}
