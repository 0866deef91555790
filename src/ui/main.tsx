import './styles/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startScoring } from '../state/tune/scores.ts';
import { startWorkbench } from '../state/start.ts';
import { keepFocus } from './focus.ts';
import { App } from './shell/App.tsx';
import { listenForShortcuts } from './shortcuts.ts';

startWorkbench();
startScoring();
listenForShortcuts();
keepFocus();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
