package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.store.Database;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Where the name ends in a whisper that has no quotes. */
class WhisperNamesTest {
    private final ChatStation station = new ChatStation();
    private final Database eastData = Scenario.newDatabase();
    private final Database westData = Scenario.newDatabase();
    private final Scenario east = Scenario.sharing(station, ChatStation.setupOf("east"), eastData);
    private final Scenario west = Scenario.sharing(station, ChatStation.setupOf("west"), westData);
    private final Talker ada = Talker.guest(east, "Ada");

    @AfterEach
    void closeDatabases() {
        eastData.close();
        westData.close();
    }

    @Test
    void nameOfSeveralWordsNeedsNoQuotes() {
        Talker finch = Talker.guest(east, "Sunny Finch");
        Talker wren = Talker.guest(west, "Sunny Wren 2");

        ada.type("/w sunny finch hi there");
        ada.type("/w Sunny Wren 2@west meet at [place:3,4]");
        ada.isRefused("/w Sunny Finch", "The message is empty");

        finch.heard("whisper Ada: hi there");
        wren.heard("whisper Ada@east: meet at [3, 4]");
        assertEquals("Sunny Wren 2@west", ada.lastLine().to());
    }

    @Test
    void whisperWaitsForAnAbsentAccountOfSeveralWords() throws Exception {
        createAccount("Sunny Finch");

        assertTrue(ada.type("/w Sunny Finch hi").startsWith("Sunny Finch is away"));

        Talker.owner(east, "Sunny Finch").heard("~whisper Ada: hi");
    }

    @Test
    void lineForAnAbsentAccountNeverGoesToItsFirstWord() throws Exception {
        createAccount("Sunny Finch");
        Talker sunny = Talker.guest(east, "Sunny");

        ada.isRefused("/w Sunny Finch a secret", "'Sunny' or for 'Sunny Finch'");
        ada.type("/w \"Sunny\" Finch is away");

        sunny.heard("whisper Ada: Finch is away");
    }

    @Test
    void lineForAnAbsentAccountNeverGoesToALongerName() throws Exception {
        createAccount("Sunny");
        Talker impostor = Talker.guest(east, "Sunny the");

        ada.isRefused("/w Sunny the key is under the mat", "in quotes");

        impostor.heard();
    }

    @Test
    void lineForAGuestWhoHasJustLeftNeverGoesToItsFirstWord() {
        Talker sunny = Talker.guest(east, "Sunny");
        Talker.guest(east, "Sunny Finch").logOut();

        ada.isRefused("/w Sunny Finch a secret", "in quotes");

        sunny.heard();
    }

    @Test
    void ownNameIsNoRivalToALongerOne() {
        Talker lee = Talker.guest(east, "Ada Lee");

        ada.type("/w Ada Lee hi");

        lee.heard("whisper Ada: hi");
    }

    /** It has never been on, so only the game server knows it. */
    private void createAccount(String name) throws Exception {
        eastData.accounts().create(name, null, null);
    }
}
