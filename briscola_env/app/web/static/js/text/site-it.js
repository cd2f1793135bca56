/** @type {typeof import("./site-en.js").default} */
export default {
  welcome: "Gioca contro il computer, con i consigli e l’analisi di ogni mano.",
  guide: {
    title: "Questo tavolo",
    text: [
      "Tutto avviene nel tuo browser, che conserva anche le tue partite. Dopo una visita funziona senza connessione, e puoi aggiungerlo alla schermata Home.",
      "Qui l’Esperto gioca senza la sua ricerca, quindi è un po’ meno forte. Per la ricerca, le spiegazioni del maestro e le partite con gli amici serve un server di Briscola.",
    ],
  },
  stalled: "Il computer si prepara…",
  unsaved: "Questo browser non può salvare la partita.",
  errors: {
    no_level: "Non è stato possibile scaricare il giocatore del computer. Controlla la connessione, o ricarica la pagina.",
    newer: "Questa partita è stata salvata da una versione più recente. Chiudi le schede del gioco e riaprilo.",
  },
};
